"""Bring the catalogues in sweeper_site/locale up to date with the source, and list what they lack.

It needs gettext, and compiles them too, so that a host does not. With --check it changes nothing,
and fails on a missing, fuzzy, stale or broken entry, or a compiled file that is out of date.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

import polib
from babel.messages.plurals import get_plural
from django.conf import settings
from django.utils.translation import to_locale

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "sweeper_site" / "locale"
SOURCES = ["templates", "accounts", "games", "leaderboard", "contests", "live", "sweeper_site"]

# With no language to merge into, it leaves only the template.
_MAKEMESSAGES = "-m django makemessages --all --keep-pot --add-location=file -e py,html,txt,svg"
# Python's, and the scripts' {name}.
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[\d.]*[sdfgr]|\{\w*\}")
# Tags and entities, and the bar that parts a list for a script.
_MARKUP = re.compile(r"<[^<>]*>|&\w+;|[<>|]")
_WHOLE_LINE = re.compile(r'|#.*|(msg\S+ +)?"([^"\\]|\\.)*"')

Key = tuple[str | None, str]


def key(entry: polib.POEntry) -> Key:
    return entry.msgctxt, entry.msgid


def extract(root: Path = ROOT) -> list[polib.POEntry]:
    """Every message of the source, with the files that have it but not the lines, which move."""
    # In a copy, because makemessages writes beside each template, and other checks read there.
    with tempfile.TemporaryDirectory() as copy:
        left_out = shutil.ignore_patterns("tests", "locale", "static", "__pycache__")
        for name in SOURCES:
            if (root / name).exists():
                shutil.copytree(root / name, Path(copy, name), ignore=left_out)
        Path(copy, "locale").mkdir()
        env = os.environ | {"DJANGO_SETTINGS_MODULE": ""}
        subprocess.run([sys.executable, *_MAKEMESSAGES.split()], cwd=copy, env=env, check=True)
        return list(polib.pofile(Path(copy, "locale", "django.pot").read_text("utf-8")))


def updated(old: polib.POFile, messages: list[polib.POEntry], language: str) -> polib.POFile:
    """The source's messages, with the translations that `old` has of them."""
    plurals = get_plural(to_locale(language))
    new = polib.POFile(wrapwidth=0)
    new.header = "Model-made, and not reviewed by native speakers. See docs/languages.md."
    new.metadata = {
        "Language": to_locale(language),
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": plurals.plural_forms,
    }
    known = {key(entry): entry for entry in old}
    for entry in deepcopy(messages):
        if entry.msgid_plural:
            entry.msgstr_plural = dict.fromkeys(range(plurals.num_plurals), "")
        if (was := known.get(key(entry))) and was.msgid_plural == entry.msgid_plural:
            entry.msgstr, entry.msgstr_plural = was.msgstr, was.msgstr_plural
            entry.flags, entry.tcomment = was.flags, was.tcomment
        new.append(entry)
    return new


def fault(entry: polib.POEntry, language: str) -> str | None:
    """What is wrong with a translation, if anything is."""
    source = entry.msgid_plural or entry.msgid
    texts = list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]
    forms = get_plural(to_locale(language)).num_plurals
    if entry.msgid_plural and sorted(entry.msgstr_plural) != list(range(forms)):
        return f"needs {forms} plural forms"
    if not all(text.strip() for text in texts):
        return "missing"
    if entry.fuzzy:
        return "fuzzy"
    for number, text in enumerate(texts):
        # The form for one thing may leave out the count, if the English does.
        is_singular = number == 0 and len(texts) > 1
        models = [entry.msgid, source] if is_singular else [source]
        if _placeholders(text) not in map(_placeholders, models):
            return "its placeholders or % signs differ"
        if _markup(text) not in map(_markup, models):
            return "its markup differs"
        # A template puts a translation in an attribute as it is.
        if '"' in _MARKUP.sub("", text) and '"' not in _MARKUP.sub("", source):
            return "a straight quotation mark would end an attribute"
    return None


def _placeholders(text: str) -> tuple[set[str], int, bool]:
    """Which there are, how many have no name, and whether a lone % would upset formatting."""
    text = text.replace("%%", "")
    found = _PLACEHOLDER.findall(text)
    unnamed = [each for each in found if each == "{}" or re.match(r"%[^(]", each)]
    return set(found), len(unnamed), "%" in _PLACEHOLDER.sub("", text)


def _markup(text: str) -> Counter[str]:
    return Counter(_MARKUP.findall(text))


def problems(old: polib.POFile, messages: list[polib.POEntry], language: str) -> Iterator[str]:
    """Comments, file names and order may lag behind the source, as no player sees them."""
    new = updated(old, messages, language)
    if old.metadata.get("Plural-Forms") != new.metadata["Plural-Forms"]:
        yield "the header has the wrong Plural-Forms"
    wanted = set(map(key, messages))
    for entry in old:
        if entry.obsolete or key(entry) not in wanted:
            yield f"stale: {entry.msgid!r}"
    for entry in new:
        if wrong := fault(entry, language):
            yield f"{wrong}: {entry.msgid!r}"


def languages() -> list[str]:
    """Those that have a catalogue: all but the one that the messages are written in."""
    return [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def path(language: str, folder: Path) -> Path:
    return folder / to_locale(language) / "LC_MESSAGES" / "django.po"


def read(source: Path) -> polib.POFile:
    text = source.read_text("utf-8") if source.exists() else ""
    # polib would take a line's last letter for its missing quotation mark, and drop it.
    for number, line in enumerate(text.split("\n"), 1):
        if not _WHOLE_LINE.fullmatch(line.strip()):
            sys.exit(f'{source}:{number}: A text needs one " at each end, and \\" for any inside.')
    return polib.pofile(text, wrapwidth=0)


def write(catalogue: polib.POFile, source: Path) -> None:
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text(str(catalogue), "utf-8", newline="\n")
    source.with_suffix(".mo").write_bytes(catalogue.to_binary())


def main(only_check: bool, folder: Path = FOLDER) -> int:
    messages, count = extract(), 0
    for language in languages():
        source = path(language, folder)
        catalogue = read(source)
        if not only_check:
            write(catalogue := updated(catalogue, messages, language), source)
        found, compiled = list(problems(catalogue, messages, language)), source.with_suffix(".mo")
        if not compiled.exists() or compiled.read_bytes() != catalogue.to_binary():
            found.append("django.mo is out of date")
        for problem in found:
            print(f"{language}: {problem}")
        count += len(found)
    advice = " Run `python scripts/translations.py`, and mend them in sweeper_site/locale."
    print(f"{len(messages)} messages, {count} problems.{advice if count else ''}")
    return only_check and count > 0


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["--check"]):
        sys.exit(__doc__)
    if not shutil.which("xgettext"):
        sys.exit("Install gettext, with which Django finds the messages.")
    sys.path.insert(0, str(ROOT))
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    sys.exit(main(only_check="--check" in sys.argv))
