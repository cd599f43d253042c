from games import engine
from games.analysis import film
from games.analysis.tests.recordings import SAMPLE


def test_the_sample_has_wins_and_losses():
    assert {list(game.steps())[-1].after.status for game in SAMPLE} == {"won", "lost"}


def test_each_frame_brings_the_board_to_the_engines_position():
    for recording in SAMPLE:
        looks = list(recording.start.tiles)
        for frame, step in zip(film.frames(recording), recording.steps(), strict=True):
            for tile, look in zip(frame.changed, frame.looks, strict=True):
                assert looks[tile] != look
                looks[tile] = look
            is_last = step.number == len(recording.moves)
            shown = engine.disclose(step.after, recording.minefield) if is_last else step.after
            assert "".join(looks) == shown.tiles
            assert frame.mines_left == step.after.mine_count - step.after.tiles.count("F")
            assert (frame.action, frame.tile, frame.ms) == recording.moves[step.number - 1]
