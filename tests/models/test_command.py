import subprocess
import sys

import numpy as np
import pytest

from tests.support import planted_texts, read_csv, write_lines

# Each set has two sentences on food, then two on pets, then one on either.
SENTENCES = {
    "classic": [
        "I like to eat broccoli and bananas.",
        "I ate a banana and spinach smoothie for breakfast.",
        "Chinchillas and kittens are cute.",
        "My sister adopted a kitten yesterday.",
        "Look at this cute hamster munching on a piece of broccoli.",
    ],
    "plain": [
        "We cooked rice and beans for dinner.",
        "Dinner was bean soup with fresh bread.",
        "The dog chased the cat around the garden.",
        "My cat and my dog sleep in one basket.",
        "Fresh bread goes well with soup and rice.",
    ],
    "sparse": [
        "Pizza with cheese and tomato.",
        "A tomato salad with olives.",
        "Puppies love a long walk.",
        "The vet examined our puppy.",
        "Our rabbit hates the vet.",
    ],
    "chinese": [
        "我喜欢吃米饭和饺子",
        "晚饭吃了饺子和面条",
        "小猫和小狗都很可爱",
        "我家的小狗喜欢追小猫",
        "面条和米饭都很好吃",
    ],
}


@pytest.mark.parametrize(("seed", "name"), list(enumerate(SENTENCES)))
@pytest.mark.parametrize("priors", [(), ("--set", "model.alpha=0.1", "--set", "model.beta=0.01")])
def test_five_sentences_split_into_food_and_pets(lda, tmp_path, name, seed, priors):
    write_lines(tmp_path / "five.txt", SENTENCES[name])
    lda("run", "five.txt", "-k", 2, "-o", "out", "--set", f"model.random_state={seed}", *priors, cwd=tmp_path).ok()
    main = [row["topic_id"] for row in read_csv(tmp_path / "out" / "documents.csv")]
    assert main[0] == main[1] != main[2] == main[3]


PLAIN_GENSIM = """
import sys
sys.modules["lda_cli"] = None
import numpy as np
from gensim.models import LdaModel

model, words = LdaModel.load("lda.model"), open("out/model/words.txt").read().split()
assert type(model) is LdaModel
assert [model.id2word[i] for i in range(model.num_terms)] == words
before = model.get_topics()
np.testing.assert_allclose(before, np.load("out/model/topic_word.npy"), rtol=1e-3, atol=1e-7)

bag = model.id2word.doc2bow(["parcel", "courier", "parcel", "depot"])
topic, share = max(model.get_document_topics(bag), key=lambda pair: pair[1])
assert share > 0.8 and "parcel" in dict(model.show_topic(topic))
assert np.isfinite(model.log_perplexity([bag]))
model.update([bag] * 20)
after = model.get_topics()
assert after[topic, words.index("depot")] > before[topic, words.index("depot")]
assert np.minimum(before, after).sum(axis=1).min() > 0.7
"""


def test_the_exported_model_works_in_plain_gensim(lda, tmp_path):
    write_lines(tmp_path / "texts.txt", planted_texts())
    lda("export", "texts.txt", "-k", 4, "-o", "out", "--gensim", "lda.model", cwd=tmp_path).ok()
    subprocess.run([sys.executable, "-c", PLAIN_GENSIM], cwd=tmp_path, check=True)


def test_a_default_run_chooses_k_and_says_why(lda, tmp_path):
    write_lines(tmp_path / "texts.txt", planted_texts())
    result = lda("run", "texts.txt", "-o", "out", cwd=tmp_path).ok()
    rows = read_csv(tmp_path / "out" / "sweep.csv")
    assert [row["k"] for row in rows if row["chosen"] == "1"] == ["4"]
    assert np.isfinite([float(row[score]) for row in rows for score in ("perplexity", "coherence", "diversity")]).all()
    assert "lower is better" in result.stderr
    assert "Training stopped" in result.stderr
