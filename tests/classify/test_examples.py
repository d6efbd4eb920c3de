from lda_cli.classify import examples
from lda_cli.core.documents import Documents
from lda_cli.settings.schema import Settings


def test_a_sample_keeps_a_rare_label_and_a_rare_target(monkeypatch):
    monkeypatch.setattr(examples, "ROOM", 30_000)
    columns = {"stance": ["for"] * 4998 + ["against", "for"], "subject": ["cars"] * 4999 + ["boats"]}
    texts = [f"text {row}" for row in range(5000)]
    sample = examples.gather([Documents(texts, texts, None, columns)], "stance", "subject", [], Settings())
    assert 50 < len(sample.texts) < 150
    assert sample.texts[-2:] == texts[-2:]
