import pytest

from games.choice import read_choice
from games.refusals import Refusal


def custom(width="10", height="10", mines="10"):
    return {"level": "custom", "width": width, "height": height, "mines": mines}


@pytest.mark.parametrize("mode", ["no-guess", " No Guess ", "NO_GUESS"])
def test_levels_and_modes_are_read_as_people_type_them(mode):
    choice = read_choice({"level": " Hard", "mode": mode})
    assert (choice.level.slug, choice.mode) == ("hard", "no-guess")


@pytest.mark.parametrize("mines", ["1000", " 1000 ", "1,000", "1 000", "1\u202f000", "１０００"])
def test_counts_are_read_as_people_type_them(mines):
    assert read_choice(custom("100", "１００", mines)).level.mines == 1000


def test_a_ranked_level_ignores_the_custom_fields():
    assert read_choice(custom(width="wide") | {"level": "easy"}).level.mines == 10


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (custom(mines="92"), "A board of 10 × 10 holds from 1 to 91 mines."),
        (custom(mines="0"), "A board of 10 × 10 holds from 1 to 91 mines."),
        (custom(mines="many"), "The mines must be a whole number."),
        (custom(width="4"), "The width must be a whole number from 5 to 100."),
        (custom(height="101"), "The height must be a whole number from 5 to 100."),
        (custom(height="7.5"), "The height must be a whole number from 5 to 100."),
        (custom(width="9" * 5000), "The width must be a whole number from 5 to 100."),
        ({"level": "expert\x00"}, "There is no such level."),
        ({"level": "easy", "mode": "zen"}, "There is no such mode."),
    ],
)
def test_an_impossible_board_is_told_why(fields, message):
    with pytest.raises(Refusal) as refused:
        read_choice(fields)
    assert refused.value.text == message
