"""Reading a list of names as it comes out of a spreadsheet, a register or a message."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import lookalikes, names, pasted
from leaderboard.classes import limits

_SEPARATORS = "\t;|,"
_OTHER_SEPARATORS = str.maketrans("，；、､،", ",;,,,")
_NUMBERING = re.compile(r"^(?:[-–—•·*▪◦●☐]\s*|[#(]?\d+(?:\s*[.):\-–—]+\s*|\s+|(?=[^\W\da-z])))+")
_NUMBER_OF_A_NAME = re.compile(r"(?<!\S)(\d{1,3})(?:[.)]|\t)\s*(?=[^\W\d])")
# Such as 5B, 7JS or 1º A, whose number is no numbering.
_FORM = re.compile(r"\d{1,2}(\s?[A-Za-z]|[A-Z]{2,3}|\.?[ºª°o]\s?[A-Z])")
_ADDRESS = re.compile(r"\S+@\S+")
# A register's other columns: a number, a date or a form such as 5b, and gender or attendance.
_NO_NAME = re.compile(
    r".*\d.*|[mfwdhx男女]|(fe)?male|mannlich|weiblich|divers|masculino|femenino|present|absent"
    r"|.*年级.*|[一二三四五六七八九十]*班"
)
# Headings, without case, accents or spaces.
_WHOSE = "((student|pupil|child)s?|legal)?"
_GIVEN = re.compile(
    rf"{_WHOSE}(first|given|fore|christian)names?|first|given|vornamen?|rufname|名|名字"
)
_FAMILY = re.compile(
    rf"{_WHOSE}(last|family|sur)names?|last|family|(nach|familien|zu)name"
    r"|(primer|segundo)?apellidos?[12]?|姓|姓氏"
)
_WHOLE = re.compile(
    rf"{_WHOSE}(full)?names?(lastfirst)?|pupils?|students?|namen|schuler(in|innen|name)?"
    rf"|({_FAMILY.pattern}|name)({_GIVEN.pattern})"
    r"|nombres?(completo|yapellidos?|delalumn[oa]a?)?|apellidos?y?nombres?"
    r"|alumn[oa]s?(as?)?|alumnado|estudiantes?|(学生)?姓名|学生"
)
# Alone on its line, one of these words is somebody's name.
_NO_HEADINGS = [[], ["first"], ["given"], ["last"], ["family"]]
# The title above a register, and the count below it.
_TITLE_OR_TOTAL = re.compile(
    r"(class|form|year|grade|klasse|clase|curso|grupo|total|summe|gesamt|anzahl)\b\D*\d.*"
    r"|(class ?list|klassenliste|lista de)\b.*|.*(班级|名单|合计|总计|年级).*"
)
_ABOUT_THE_LIST = re.compile(
    r"\W*(teacher|tutora?|school|date|(klassen)?lehr(er|erin|kraft)|schule|datum"
    r"|profesora?|docente|centro|fecha|班主任|学校|日期)\s*[:：]"
)
_MOST_WIDE_TITLES = 2
_LINES_ABOVE_HEADINGS = 5


class Name(NamedTuple):
    given: str
    family: str = ""

    def __str__(self) -> str:
        if lookalikes.is_cjk(self.given + self.family):
            return self.family + self.given
        return f"{self.given} {self.family}".strip()


class Columns(NamedTuple):
    separator: str
    given: list[int]
    family: list[int]


def read(text: str) -> list[Name]:
    """Raises ValidationError if it holds no name, too many, or one that is too long."""
    text = pasted.without_invisible(text).translate(_OTHER_SEPARATORS)
    lines = [line for line in text.splitlines() if any(map(str.isalpha, line))]
    lines = [line for line in lines if not _ABOUT_THE_LIST.match(names.plain(line))]
    columns, lines = _below_headings(lines)
    lines = _without_titles(lines)
    if len(numbered := _by_their_numbers(lines)) > len(lines):
        columns, lines = None, numbered
    elif lines and not columns and all(map(_is_running_text, lines[:-1])):
        between = _separator(lines[0]).replace("\t", " ")
        lines = max(lines, _side_by_side(between.join(lines)), key=len)
    found = list(_names(lines, columns))
    if not found:
        raise ValidationError(_("No name was found. Put each pupil on a line of their own."))
    return found


def key(name: str) -> str:
    """Equal for one name, whichever of its parts comes first."""
    return " ".join(sorted(names.nickname_key(name).split()))


def _names(lines: list[str], columns: Columns | None) -> Iterator[Name]:
    read = (_in_columns(line, columns) if columns else _name_on(line) for line in lines)
    for count, name in enumerate(filter(None, read), 1):
        if count > limits.MOST_AT_ONCE:
            text = _("Add at most %(most)d pupils at a time.")
            raise ValidationError(text % {"most": limits.MOST_AT_ONCE})
        if len(str(name)) > limits.LONGEST_NAME:
            text = _(
                "“%(name)s…” is longer than %(most)d characters. Put each pupil on a line of their"
                " own."
            )
            raise ValidationError(text % {"name": str(name)[:30], "most": limits.LONGEST_NAME})
        yield name


def _below_headings(lines: list[str]) -> tuple[Columns | None, list[str]]:
    for number, line in enumerate(lines[:_LINES_ABOVE_HEADINGS], 1):
        separator = _separator(line)
        headings = [re.sub(r"\W|_", "", names.plain(cell)) for cell in _cells(line, separator)]
        given, family, whole = (
            [index for index, heading in enumerate(headings) if kind.fullmatch(heading)]
            for kind in (_GIVEN, _FAMILY, _WHOLE)
        )
        if [headings[index] for index in given + family + whole] in _NO_HEADINGS:
            continue
        # Above a table, a line of one cell is a title. Above a plain list, it may be a pupil.
        above = [each for each in lines[: number - 1] if _is_a_row(each, separator, len(headings))]
        # "Name" is the family name beside "Vorname", and "Nombre" the given one beside "Apellidos".
        columns = Columns(separator, given or whole[:1], family or (whole[:1] if given else []))
        # Each page of a long register has the headings again.
        below = [each for each in lines[number:] if each != line]
        return columns if len(headings) > 1 else None, above + below
    return None, lines


def _is_a_row(line: str, separator: str, width: int) -> bool:
    return len(list(filter(None, _cells(line, separator)))) >= min(width, 2)


def _without_titles(lines: list[str]) -> list[str]:
    """If each row has a column such as "Year 5", it only looks like a title."""
    titles = [line for line in lines if _TITLE_OR_TOTAL.fullmatch(names.plain(line))]
    wide = [line for line in titles if len(_with_letters(line)) > 1]
    are_rows = len(wide) > min(_MOST_WIDE_TITLES, len(lines) / 2)
    left_out = set(titles) - set(wide if are_rows else ())
    return [line for line in lines if line not in left_out]


def _by_their_numbers(lines: list[str]) -> list[str]:
    """The pupils of a list that is numbered from 1 throughout, however many share a line."""
    found: list[tuple[int, str]] = []
    for line in lines:
        before, *parts = _NUMBER_OF_A_NAME.split(line)
        if before.strip():
            return []
        found += zip(map(int, parts[::2]), parts[1::2], strict=True)
    is_complete = sorted(number for number, _text in found) == list(range(1, len(found) + 1))
    return [text for _number, text in sorted(found)] if is_complete else []


def _is_running_text(line: str) -> bool:
    """Several pupils, and not one's columns: a spreadsheet puts no space after a separator."""
    separator, cells = _separator(line), _side_by_side(line)
    if "\t" in line or "|" in line or len(cells) < 2:
        return False
    are_alike = len({"," in cell for cell in cells}) == 1
    return are_alike and (f"{separator} " in line or lookalikes.is_cjk(line))


def _side_by_side(line: str) -> list[str]:
    """One line can hold the whole class. Two parts are one pupil's, as in "Family, Given"."""
    separator = _separator(line)
    cells = line.split() if lookalikes.is_cjk(line) and separator not in line else None
    cells = list(filter(None, cells or _cells(line, separator)))
    is_a_class = len(cells) > 2 and all(map(_could_be_a_name, cells))
    return cells if is_a_class or (separator == ";" and "," in line) else [line]


def _in_columns(line: str, columns: Columns) -> Name | None:
    if columns.separator not in line:
        return _name_on(line)
    cells = _cells(line, columns.separator)
    given, family = (
        " ".join(cells[index] for index in indexes if index < len(cells)).strip()
        for indexes in (columns.given, columns.family)
    )
    if given and family:
        return Name(given, family)
    return _in_one_cell(given or family)


def _name_on(line: str) -> Name | None:
    separator, cells = _separator(line), _with_letters(line)
    # "Pupil 7" has nothing but a cell with a number.
    parts = list(filter(_could_be_a_name, cells)) or cells[:1]
    if len(parts) < 2 or "," in parts[0]:
        return _in_one_cell(parts[0]) if parts else None
    if separator == "," or lookalikes.is_cjk(parts[0] + parts[1]):
        return Name(given=parts[1], family=parts[0])
    return Name(parts[0], " ".join(parts[1:3]))


def _in_one_cell(cell: str) -> Name | None:
    family, _comma, given = (part.strip() for part in cell.partition(","))
    if not any(map(str.isalpha, cell)):
        return None
    if given:
        return Name(given.partition(",")[0], family)
    first, *rest = family.split()
    if lookalikes.is_cjk(family):
        return Name(first + "".join(rest))
    # As in a French register: DUPONT Marie.
    if rest and len(first) > 2 and first.isupper() and rest[-1].istitle():
        return Name(rest[-1], " ".join([first, *rest[:-1]]))
    return Name(first, " ".join(rest))


def _with_letters(line: str) -> list[str]:
    return [cell for cell in _cells(line, _separator(line)) if any(map(str.isalpha, cell))]


def _could_be_a_name(cell: str) -> bool:
    return not _NO_NAME.fullmatch(names.plain(cell))


def _separator(line: str) -> str:
    return next((each for each in _SEPARATORS if each in line), "\t")


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    bare = (_ADDRESS.sub("", names.tidy(pasted.unwrapped(cell))) for cell in cells)
    return [cell if _FORM.fullmatch(cell) else _NUMBERING.sub("", cell).strip() for cell in bare]
