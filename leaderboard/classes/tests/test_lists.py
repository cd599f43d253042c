"""A pasted list, and the usernames and passwords that come of it."""

import re

import pytest
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from hypothesis import example, given
from hypothesis import strategies as st

from accounts import names
from leaderboard.classes import lists, slips, usernames
from leaderboard.classes.lists import Name
from tests.cast import make_player

CLASS = [Name("Anna", "Müller"), Name("Ben", "O’Neil"), Name("Anna", "Müller")]


@pytest.mark.parametrize(
    "line",
    [
        "{given} {family}",
        "  {given}\u00a0 {family} \r\n\r\n",
        "\ufeff\u200b{given} {family}\t\t",
        "{family}, {given}",
        "{family},{given}",
        '"{family}, {given}"',
        "{n}. {given} {family}",
        "{n}) {family}, {given}",
        "({n}) {given} {family}",
        "#{n} {given} {family}",
        "0{n} - {given} {family}",
        "{n}.{given} {family}",
        "{n} {given} {family}",
        "• {given} {family}",
        "- {given} {family}\n-----",
        "{given}\t{family}",
        "\t{given}\t\t{family}",
        "{n}\t{family}, {given}\t5b\tpresent",
        "{n}.\t{given}\t{family}\tf\t2015-03-0{n}\tparent@example.org",
        "{n};{given};{family};5b",
        '{n},"{family}, {given}",5b',
        "{n},{family},{given}",
        "| {n} | {given} {family} |",
        "{given} {family} <{n}@example.org>",
        "{given}\t{family}\t5B",
        "{given} {family}\t10 C",
        "7JS\t{given}\t{family}",
        "{given} {family};1º A",
        "Year 5\t{given}\t{family}",
        "Klasse 5b;{family}, {given}",
    ],
)
def test_lines_as_registers_have_them(line):
    lines = (line.format(n=n, **name._asdict()) for n, name in enumerate(CLASS, 1))
    assert lists.read("\n".join(lines)) == CLASS


@pytest.mark.parametrize(
    ("above", "line"),
    [
        ("Name", "{given} {family}"),
        ("Name:", "{family}, {given}"),
        ("Class 5b", "{given} {family}"),
        ("Last name\tFirst name\tHouse", "{family}\t{given}\tBlue"),
        ("First Name,Last Name,Email", "{given},{family},a@example.org"),
        ("Family, Given", "{family}, {given}"),
        ("Hill School, autumn\n\t\nNo.\tStudent\tTutor\tRoom", "{n}\t{family}, {given}\tLee\tHall"),
        ("Klassenliste\nNr.;Name;Vorname;Ort", "{n};{family};{given};Bonn"),
        ("Nombre\tApellidos", "{given}\t{family}"),
        ("N.º\tApellidos y nombre", "{n}\t{family}, {given}"),
        ("N.º\tApellidos, Nombre", "{n}\t{family}, {given}"),
        ("Nr.\tName, Vorname\tKlasse", "{n}\t{family}, {given}\t5B"),
        ("Student name (Last, First)\tGrade", "{family}, {given}\t5"),
        ("Grade\tStudent Last Name\tStudent First Name", "Grade 5\t{family}\t{given}"),
        ("Legal Surname\tLegal Forename\tPreferred Forename", "{family}\t{given}\t{given}"),
        ("Child’s name", "{given} {family}"),
        ("Class 5b\tMrs Lee", "{given}\t{family}"),
        ("Teacher: Mrs Lee\nDate: 3 March", "{given} {family}"),
        ("Schule:\tAm Park\nLehrerin:\tFrau Roth\nName\tVorname", "{family}\t{given}"),
    ],
)
def test_titles_headings_and_totals_are_no_pupils(above, line):
    lines = [line.format(n=n, **name._asdict()) for n, name in enumerate(CLASS, 1)]
    assert lists.read("\n".join([above, *lines, "Total: 3"])) == CLASS


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Anna, Ben, Cleo", ["Anna", "Ben", "Cleo"]),
        ("Anna, Ben, Cleo\nDan, Eve, Finn", ["Anna", "Ben", "Cleo", "Dan", "Eve", "Finn"]),
        ("Anna Lee, Ben, Cleo,\nDan, Eve", ["Anna Lee", "Ben", "Cleo", "Dan", "Eve"]),
        ("Lee, Anna; Roy, Ben", ["Anna Lee", "Ben Roy"]),
        ("Lee, Anna; Roy, Ben\nDay, Cleo", ["Anna Lee", "Ben Roy", "Cleo Day"]),
        ("Lee,Anna,Bonn\nRoy,Ben,Kiel", ["Anna Lee", "Ben Roy"]),
        ("| Anna | Lee | f |\n| Ben | Roy | m |", ["Anna Lee", "Ben Roy"]),
        ("Lee, Anna; Bonn\nRoy, Ben; Kiel", ["Anna Lee", "Ben Roy"]),
        ("Lee, Anna, 5b\nRoy, Ben, 5b", ["Anna Lee", "Ben Roy"]),
        ("Roy, Ben, Jr.\nLee, Anna\nDay, Cleo", ["Ben Roy", "Anna Lee", "Cleo Day"]),
        ("García López, María José", ["María José García López"]),
        ("Pupil 1\nPupil 2", ["Pupil 1", "Pupil 2"]),
        ("Anna Lee\nBen Roy\nName\nCleo Day", ["Anna Lee", "Ben Roy", "Cleo Day"]),
        ("Ja Morant\nBoy, Anna\nLee\tJa", ["Ja Morant", "Anna Boy", "Lee Ja"]),
        ("Last, Anna\nGiven, Ben", ["Anna Last", "Ben Given"]),
        ("DUPONT Marie", ["Marie DUPONT"]),
        ("王小明、李华、张伟", ["王小明", "李华", "张伟"]),
        ("王小明 李华 张伟", ["王小明", "李华", "张伟"]),
        ("王小明、李华、张伟\n刘洋、陈静", ["王小明", "李华", "张伟", "刘洋", "陈静"]),
        ("王小明 李华 张伟\n刘洋 陈静", ["王小明", "李华", "张伟", "刘洋", "陈静"]),
        ("序号\t姓名\t性别\n1\t王小明\t男\n2\t李　华\t女", ["王小明", "李华"]),
        ("1、王小明\n2．李华\n3张伟", ["王小明", "李华", "张伟"]),
        ("1\t王小明\t男\n2\t李\t华", ["王小明", "李华"]),
        ("姓名\t年级\n王小明\t三年级\n李华\t三年级", ["王小明", "李华"]),
        ("王小明\t三年级\t2班\n李华\t三年级\t一班", ["王小明", "李华"]),
        ("Name\tForm\nAnna Lee\tYear 5", ["Anna Lee"]),
        ("Year 5\tAnna Lee", ["Anna Lee"]),
        ("1. Anna Lee\t3. Cleo Day\n2. Ben Roy", ["Anna Lee", "Ben Roy", "Cleo Day"]),
        ("1. Anna Lee 2. Roy, Ben 3. Cleo Day", ["Anna Lee", "Ben Roy", "Cleo Day"]),
        ("1\tAnna Lee\t3\tCleo Day\n2\tBen Roy\t\t", ["Anna Lee", "Ben Roy", "Cleo Day"]),
        ("1. Anna Lee\t3. März 2015\n2. Ben Roy\t9. Mai 2015", ["Anna Lee", "Ben Roy"]),
    ],
)
def test_other_ways_to_write_a_class(text, found):
    assert list(map(str, lists.read(text))) == found


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("1.\n2.\n\t", "No name was found"),
        ("Anna\n" * 101, "at most 100 pupils"),
        ("Anna Lee " * 10, "longer than 80 characters"),
    ],
)
def test_a_list_that_will_not_do_says_why(text, why):
    with pytest.raises(ValidationError, match=why):
        lists.read(text)


@given(st.text(st.sampled_from('ab名1 \t\n\r,;"|.@\0\u0301-') | st.characters(), max_size=40))
@example(",a\n, ,b")
def test_any_text_gives_names_or_a_message(text):
    try:
        found = lists.read(text)
    except ValidationError:
        return
    assert all(any(map(str.isalpha, str(name))) and "\0" not in str(name) for name in found)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("typed", "stem"),
    [
        ("Müller, Jürgen", "JurgenM"),
        ("Anne-Marie O’Neil", "AnnemarieO"),
        ("Li", "Li"),
        ("Łukasz Żak", "LukaszZ"),
        ("Оля Иванова", "ОляИ"),
        ("Оля Smith", "OlyaS"),
        ("王小明", "王小明"),
        ("محمد علي", "محمدع"),
        ("प्रिया शर्मा", "प्रियाश"),
        ("Wolfeschlegelsteinhausen Berger", "Wolfeschlege"),
        ("Admin", "Player"),
        ("=cmd() <b>", "Cmd"),
    ],
)
def test_a_username_is_a_given_name_an_initial_and_digits(typed, stem):
    (username,) = usernames.choose(lists.read(typed))
    assert re.fullmatch(f"{stem}-[2-9]{{3}}", username)
    names.check_username(username)


@pytest.mark.django_db
def test_namesakes_get_different_usernames_even_by_the_worst_luck(monkeypatch):
    make_player("annal-222")
    monkeypatch.setattr("secrets.choice", lambda digits: "2")
    assert usernames.choose([Name("Anna", "Lee")] * 2) == ["AnnaL-2222", "AnnaL-22222"]


def test_passwords_meet_the_rules_and_differ():
    made = [slips.password("0" * 32, f"Anna{number}") for number in range(300)]
    for password in made:
        validate_password(password)
        assert re.fullmatch("[A-Z][a-z]{2,5}-[a-z]{3,7}-[2-9]{3}", password)
    assert len(set(made)) == len(made)
    assert slips.password("1" * 32, "Anna0") != made[0]
