import json

import pytest
from pydantic import ValidationError

from lda_cli.settings.data import DataSettings
from lda_cli.sources.cells.garbled import garbled_share
from lda_cli.sources.formats import chunks
from tests.sources.samples import CHINESE, ENGLISH, JAPANESE, TRADITIONAL, WESTERN, delimited, table


@pytest.mark.parametrize(
    ("texts", "encoding"),
    [
        *((CHINESE, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk")),
        ([*CHINESE, "好吃😀"], "gb18030"),
        (TRADITIONAL, "cp950"),
        (JAPANESE, "cp932"),
        (JAPANESE[:2], "euc-jp"),
        (WESTERN, "cp1252"),
        (WESTERN, "utf-8"),
        (ENGLISH, "utf-16-le"),
        (["Доставка была очень медленной", "Товар пришёл сломанным, увы"], "cp1251"),
        (["Przesyłka dotarła zbyt późno", "Nie mogę się zalogować od środy"], "cp1250"),
        (["Zásilka přišla příliš pozdě", "Nemůžu se přihlásit k účtu"], "cp1250"),
        (["Το δέμα άργησε πολύ", "Δεν μπορώ να συνδεθώ"], "cp1253"),
        (["Kargo çok geç geldi ve kutu kırılmıştı", "Hesabıma giriş yapamıyorum"], "cp1254"),
    ],
)
@pytest.mark.parametrize("copies", [1, 3000])
def test_encoding_is_found_in_small_and_large_files(texts, encoding, copies, save, load):
    assert load(save("a.csv", delimited(table(texts * copies, "text")), encoding)).texts == texts * copies


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 4096)


def test_legacy_text_after_a_long_stretch_of_ascii(save, load, small_chunks):
    lines = ["with a \0 in it", *ENGLISH * 100, *CHINESE]
    assert load(save("a.txt", "\n".join(lines), "gbk")).texts == lines


@pytest.mark.parametrize("copies", [2, 200])
@pytest.mark.parametrize("texts", [CHINESE, WESTERN])
def test_invalid_bytes_are_refused_by_line_until_the_encoding_is_named(
    texts, copies, save, load, refusal, small_chunks
):
    path = save("a.txt", "\n".join(texts * copies).encode() + b"\nthe caf\xe9 was closed\n")
    assert f"a.txt, line {len(texts) * copies + 1}: some bytes are not utf-8" in refusal(path)
    read = load(path, encoding="utf-8")
    assert read.texts[-1] == "the caf\ufffd was closed"
    assert "1 row(s) hold a few garbled characters" in read.warnings


def test_weak_guess_shows_what_was_read(save, load):
    assert "gives 'un café'" in load(save("a.txt", "un café", "cp1252")).warnings
    assert load(save("b.txt", "it’s “late”", "cp1252")).warnings == ""


@pytest.mark.parametrize(
    ("texts", "saved", "misread"),
    [
        (CHINESE, "utf-8", "cp1252"),
        (CHINESE, "utf-8", "gb18030"),
        (CHINESE, "gbk", "latin-1"),
        (CHINESE, "gbk", "utf-8"),
        (JAPANESE, "utf-8", "cp932"),
        (JAPANESE, "cp932", "cp1252"),
        (CHINESE, "ascii", "ascii"),
    ],
)
def test_file_that_was_garbled_before_saving_is_refused(texts, saved, misread, save, refusal):
    garbled = [text.encode(saved, "replace").decode(misread, "replace") for text in texts]
    assert "a.txt holds garbled text" in refusal(save("a.txt", "\n".join(garbled)))


def test_utf8_that_was_read_as_western_before_saving_is_mended(save, load):
    texts = [*CHINESE, *WESTERN, f"{'A long and clean start. ' * 20}Then a café"]
    garbled = [text.encode().decode("cp1252" if text in WESTERN else "latin-1") for text in texts]
    read = load(save("a.json", json.dumps(garbled)))
    assert (read.texts, read.warnings) == (texts, "")
    assert "mended 9 row(s)" in read.log


def test_a_few_garbled_rows_keep_their_place_without_their_text(save, load):
    texts = [*CHINESE * 2, CHINESE[0].encode("gbk").decode("latin-1"), "I don\ufffdt like the new menu at all"]
    read = load(save("a.txt", "\n".join(texts)))
    assert read.texts[-2:] == ["", texts[-1]]
    assert "row 11" in read.warnings
    assert "row 12" in read.warnings


@pytest.mark.parametrize(
    "text",
    [
        *WESTERN,
        "« Déjà vu\u00a0», dit-il",
        "NÃO É BOM",
        "hääyöaie",
        "涓涓细流汇成大海",
        "横浜の店は良い",
        "¯¯¯¯¯¯¯¯",
        "why???",
    ],
)
def test_real_text_is_not_taken_for_garbled(text):
    assert garbled_share(text) == 0


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
@pytest.mark.parametrize("text", ["快递", "late parcel"])
def test_utf8_is_read_as_such_whatever_encoding_the_exports_have(text, encoding, save, load):
    assert load(save("a.txt", text), encoding=encoding).texts == [text]


def test_wrong_setting_is_refused(save, refusal):
    assert "garbled" in refusal(save("b.txt", "\n".join(CHINESE), "gbk"), encoding="utf-8")
    assert "garbled" in refusal(save("c.txt", "\n".join(ENGLISH), "utf-16"), encoding="cp1252")


def test_named_encoding_covers_its_windows_form(save, load):
    assert load(save("a.txt", JAPANESE[2], "cp932"), encoding="Shift-JIS").texts == [JAPANESE[2]]


def test_named_encoding_is_used_even_where_the_bytes_look_like_ascii(save, load):
    assert load(save("a.txt", JAPANESE[0], "iso2022_jp"), encoding="ISO-2022-JP").texts == JAPANESE[:1]


@pytest.mark.parametrize("name", ["utf-9", "base64"])
def test_unknown_encoding_is_a_bad_setting(name):
    with pytest.raises(ValidationError, match="not an encoding"):
        DataSettings(encoding=name)
