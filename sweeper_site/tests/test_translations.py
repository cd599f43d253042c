"""The command that keeps the catalogues whole."""

import polib
import pytest

from scripts import translations
from tests.stack.servers import find_program

PAGE = """
<p>
  {# Translators: A verb. #}
  {% translate "Flag" %} {% translate "Flag" context "noun" %}
    {% include "a.html" with title=_("Won") %}
  {% blocktranslate trimmed count mines=3 %}
    One <b>mine</b>
  {% plural %}
    {{ mines }} <b>mines</b>
  {% endblocktranslate %}
</p>
"""
CODE = """
from django.utils.translation import gettext_lazy as _
TEXT = _("Row {row} is "
         "%(share)d%% clear")
"""
ROW, MINES = "Row {row} is %(share)d%% clear", "One <b>mine</b>"
GERMAN = {
    "Flag": "Flagge",
    "Won": "Gewonnen",
    MINES: {0: "Eine <b>Mine</b>", 1: "%(mines)s <b>Minen</b>"},
    ROW: "%(share)d %% von Zeile {row} sind frei",
}


@pytest.fixture(scope="module")
def messages(tmp_path_factory):
    find_program("xgettext")
    tmp_path = tmp_path_factory.mktemp("source")
    for name, text in {"templates/page.html": PAGE, "sweeper_site/texts.py": CODE}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    return translations.extract(tmp_path)


def german(messages, texts=GERMAN):
    catalogue = translations.updated(polib.POFile(), messages, "de")
    for entry in catalogue:
        setattr(entry, "msgstr_plural" if entry.msgid_plural else "msgstr", texts[entry.msgid])
    return polib.pofile(str(catalogue), wrapwidth=0)


def problems(catalogue, messages):
    return list(translations.problems(catalogue, messages, "de"))


def test_messages_are_found_with_their_context_plural_and_comment(messages):
    assert [(m.msgctxt, m.msgid, m.msgid_plural, m.comment) for m in messages] == [
        (None, ROW, "", ""),
        (None, "Flag", "", "Translators: A verb."),
        ("noun", "Flag", "", ""),
        (None, "Won", "", ""),
        (None, MINES, "%(mines)s <b>mines</b>", ""),
    ]


def test_a_whole_catalogue_passes_and_an_update_leaves_it_as_it_is(messages):
    catalogue = german(messages)
    assert problems(catalogue, messages) == []
    assert str(translations.updated(catalogue, messages, "de")) == str(catalogue)


@pytest.mark.parametrize(
    ("message", "text", "problem"),
    [
        ("Won", " ", "missing"),
        ("Won", "%s gewonnen", "placeholders"),
        ("Won", "<b>Gewonnen", "markup"),
        ("Won", '"Gewonnen"', "quotation mark"),
        (ROW, "%(anteil)d %% von Zeile {row}", "placeholders"),
        (ROW, "%(share)d %% von Zeile {zeile}", "placeholders"),
        (ROW, "Zeile {row}: %(share)d %", "placeholders"),
        (MINES, {0: "Eine <b>Mine</b>"}, "2 plural forms"),
        (MINES, {0: "Eine <b>Mine</b>", 1: ""}, "missing"),
        (MINES, {0: "Eine <b>Mine</b>", 1: "Viele <b>Minen</b>"}, "placeholders"),
        (MINES, {0: "Eine <b>Mine", 1: "%(mines)s <b>Minen</b>"}, "markup"),
    ],
)
def test_a_broken_entry_fails(messages, message, text, problem):
    (found,) = problems(german(messages, GERMAN | {message: text}), messages)
    assert problem in found
    assert repr(message) in found


def test_a_fuzzy_entry_fails(messages):
    (catalogue := german(messages)).find("Won").flags.append("fuzzy")
    assert problems(catalogue, messages) == ["fuzzy: 'Won'"]


def test_a_new_message_fails(messages):
    assert problems(german(messages[1:]), messages) == [f"missing: {ROW!r}"]


def test_a_stale_entry_fails_until_an_update_drops_it(messages):
    catalogue, fewer = german(messages), messages[1:]
    assert problems(catalogue, fewer) == [f"stale: {ROW!r}"]
    assert problems(translations.updated(catalogue, fewer, "de"), fewer) == []


def test_the_check_fails_on_a_problem_and_only_the_update_writes(messages, monkeypatch, tmp_path):
    folder = tmp_path / "locale"
    monkeypatch.setattr(translations, "extract", lambda: messages)
    assert translations.main(True, folder)
    assert not folder.exists()
    assert not translations.main(False, folder)
    assert sorted(path.name for path in folder.iterdir()) == ["de", "es", "zh_Hans"]


@pytest.mark.parametrize("typed", ['"Anmelden', '"An"melden"', "Anmelden"])
def test_a_slip_with_quotation_marks_is_named_and_nothing_is_rewritten(
    typed, tmp_path, monkeypatch
):
    monkeypatch.setattr(translations, "extract", list)
    (source := translations.path("es", tmp_path)).parent.mkdir(parents=True)
    source.write_text(text := f'msgid "Sign in"\nmsgstr {typed}\n')
    with pytest.raises(SystemExit, match=r"django\.po:2: A text needs"):
        translations.main(False, tmp_path)
    assert source.read_text() == text


def test_a_mended_catalogue_fails_until_it_is_compiled(messages, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(translations, "extract", lambda: messages)
    monkeypatch.setattr(translations, "languages", lambda: ["de"])
    translations.main(False, tmp_path)
    german(messages).save(translations.path("de", tmp_path))
    assert translations.main(True, tmp_path)
    assert "de: django.mo is out of date" in capsys.readouterr().out
    translations.main(False, tmp_path)
    assert not translations.main(True, tmp_path)
