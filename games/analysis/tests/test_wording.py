import pytest

from games.analysis.wording import percent, whole_percent


@pytest.mark.parametrize(
    ("odds", "in_words", "on_a_tile"),
    [
        (0, "0%", 0),
        (1e-9, "under 0.1%", 1),
        (1 / 3, "33.3%", 33),
        (0.125, "12.5%", 13),
        (0.5, "50%", 50),
        (1 - 1e-9, "over 99.9%", 99),
        (1, "100%", 100),
    ],
)
def test_only_what_is_proven_reads_as_certain(odds, in_words, on_a_tile):
    assert (percent(odds), whole_percent(odds)) == (in_words, on_a_tile)
