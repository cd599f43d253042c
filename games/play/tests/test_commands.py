import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import limits
from games.play import commands
from games.refusals import Refusal

MOVE = {"seq": 1, "game": "page-1", "action": "reveal", "number": 1, "tile": 0}
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text()
JSON = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner))
ACTIONS = st.sampled_from(["reveal", "flag", "chord", "new", "pause", "resume"])


def with_step(**changes):
    return json.dumps({"epoch": 0, "steps": [MOVE | changes]})


def check_parses_or_is_refused(text):
    try:
        message = commands.parse(text)
    except Refusal as refusal:
        outcome = refusal.code
    else:
        outcome = "parsed"
        for step in message.commands:
            counts = [step.seq, *((step.number, step.tile) if hasattr(step, "tile") else ())]
            assert all(type(count) is int and 0 <= count < 2**31 for count in counts)
            assert step.game.isascii()
            assert 1 <= len(step.game) <= 32
    assert outcome in ("parsed", "malformed", "too-large")


def test_a_move_is_read():
    assert commands.parse(with_step(tile=7)).commands == ((1, "page-1", 1, "reveal", 7, None),)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("tile", -1),
        ("tile", 2**31),
        ("tile", 1.5),
        ("tile", True),
        ("number", "1"),
        ("seq", None),
        ("action", "dig"),
        ("game", "page-1\n"),
        ("game", "\x00"),
    ],
)
def test_a_refusal_names_the_wrong_field(field, value):
    with pytest.raises(Refusal, match=f"“{field}”"):
        commands.parse(with_step(**{field: value}))


@pytest.mark.parametrize("text", ["", "{", "[" * 50_000, "9" * 50_000, "\ud800"], ids=len)
def test_what_is_not_json_is_refused(text):
    with pytest.raises(Refusal, match="JSON"):
        commands.parse(text)


def test_a_message_past_a_limit_is_told_the_limit():
    too_many = json.dumps({"epoch": 0, "steps": [MOVE] * (limits.STEPS_PER_MESSAGE + 1)})
    for text in (too_many, with_step(padding="é" * 20_000), "é" * 33_000):
        with pytest.raises(Refusal, match="at most 64 KiB and 100 moves"):
            commands.parse(text)


@given(st.text() | JSON.map(json.dumps))
def test_any_text_parses_or_is_refused(text):
    check_parses_or_is_refused(text)


@settings(max_examples=300)
@given(ACTIONS, st.dictionaries(st.sampled_from([*MOVE, "choice"]), SCALARS | JSON, max_size=2))
def test_a_step_with_any_values_parses_or_is_refused(action, changes):
    check_parses_or_is_refused(with_step(**{"action": action, "choice": {}} | changes))


@given(st.dictionaries(st.sampled_from(["epoch", "game", "stamp", "steps"]), JSON, max_size=2))
def test_a_message_with_any_values_parses_or_is_refused(changes):
    check_parses_or_is_refused(json.dumps({"epoch": 0, "steps": [MOVE]} | changes))
