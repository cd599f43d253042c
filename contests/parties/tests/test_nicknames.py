import html

import pytest

from contests.tests.partying import party_of, phone
from contests.tests.playing import names_in


def listed(page):
    return [html.unescape(name) for name in names_in(page.text)]


@pytest.mark.parametrize(
    "nickname",
    [
        "O‘tkir",
        "O‘Neil",
        "O´Neil",
        "ג׳ורג׳",
        "בן־דוד",
        "Tom王",
        "Ken たろう",
        "Mª José",
        "علی\u200cرضا",
        "അര്\u200dജുന്\u200d",
        "น้ำฝน",
    ],
)
def test_an_ordinary_nickname_is_shown_as_it_was_typed(ada, nickname):
    [party] = party_of(ada)
    assert listed(phone(party, nickname)[1]) == [nickname]


@pytest.mark.parametrize(
    ("first", "second"),
    [("Daniel A", "Daniela"), ("Anab", "Ana B"), ("Ian", "Lan"), ("Sila", "Sıla"), ("Mia", "rnia")],
)
def test_nicknames_that_are_only_alike_both_get_in(ada, first, second):
    party, _ = party_of(ada, first)
    assert listed(phone(party, second)[1]) == [first, second]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("O'Neil", "o’neil"),
        ("Ana B", " ANA\u00a0 B"),
        ("Zoë", "Ｚoe\u0308"),
        ("علی\u200cرضا", "علیرضا"),
    ],
)
def test_the_same_nickname_is_taken_however_it_is_typed(ada, first, second):
    party, _ = party_of(ada, first)
    assert "is taken" in phone(party, second)[1].text


@pytest.mark.parametrize("nickname", ["ᴀᴅᴍɪɴ", "ᛒᛟᛒ"])
def test_a_disguise_is_refused(ada, nickname):
    [party] = party_of(ada)
    assert f"cannot hold “{nickname[0]}”" in phone(party, nickname)[1].text
