"""Which boards count towards a lesson, and which drills as solved."""

import pytest

from games.engine import Board
from games.lessons import ideas, progress
from games.lessons.sketches import SKETCHES
from games.lessons.tests.test_pages import lose_at_the_wall, open_by_logic, put_board, review
from games.tests.playing import move

UNCOUNTED = "This board does not count"


def go_on(client, game, topic, **fields):
    client.post(f"/learn/{topic}/start/", {"after": game.public_id, **fields})
    return progress.current_board(game.player, topic)


def cleared(player, slug="1-1"):
    return progress.boards_cleared(player)[slug]


def clear_by_the_plan(game):
    plan = ideas.shortest_plan(Board(game.position, game.minefield))
    for action, tiles in (("flag", plan.flags), ("chord", plan.chords)):
        for tile in tiles:
            move(game, action, tile)
    open_by_logic(game)


def clear_with_a_flag(game):
    move(game, "flag", min(ideas.findings(game.position)[1]))
    open_by_logic(game)


@pytest.mark.parametrize(
    ("slug", "why", "use_the_skill"),
    [
        ("flags", "without flagging a mine", clear_with_a_flag),
        ("chords", "without a chord", clear_by_the_plan),
        ("fewer-clicks", "saved no click", clear_by_the_plan),
    ],
)
def test_a_board_counts_only_with_the_lessons_skill(ada_client, ada, slug, why, use_the_skill):
    open_by_logic(game := put_board(ada, slug, SKETCHES[slug][0]))
    text = review(ada_client, game, slug).text
    assert (why in text, 'id="next-board"' in text, cleared(ada, slug)) == (True, True, 0)

    fresh = go_on(ada_client, game, slug)
    assert (fresh.mines, fresh.start_tiles) != (game.mines, game.start_tiles)
    use_the_skill(fresh)
    for _ in range(2):
        assert "Boards cleared: 1 of 3." in review(ada_client, fresh, slug).text


@pytest.mark.parametrize("is_tried_again", [False, True])
def test_a_board_with_a_lucky_guess_does_not_count(ada_client, ada, is_tried_again):
    move(game := put_board(ada), "reveal", 1)
    if is_tried_again:
        game = go_on(ada_client, game, "1-1", again="")
    open_by_logic(game)
    assert "a guess opened part of it" in review(ada_client, game, since=99).text
    assert cleared(ada) == 0


def test_a_board_whose_mines_were_shown_says_at_once_that_it_does_not_count(ada_client, ada):
    move(game := put_board(ada), "reveal", 4)
    assert 'id="next-board"' in review(ada_client, game).text
    # Twice, since starting once more must not wash it clean.
    for _ in range(2):
        game = go_on(ada_client, game, "1-1", again="")
    assert "you have seen its mines" in review(ada_client, game).text
    open_by_logic(game)
    assert UNCOUNTED in review(ada_client, game).text
    assert cleared(ada) == 0


def test_starting_again_after_sound_moves_costs_nothing(ada_client, ada):
    move(game := put_board(ada), "reveal", 8)
    open_by_logic(game := go_on(ada_client, game, "1-1", again=""))
    assert UNCOUNTED not in review(ada_client, game).text
    assert cleared(ada) == 1


def test_a_board_counts_though_its_page_closed_before_the_review(ada_client, ada):
    open_by_logic(put_board(ada))
    ada_client.post("/learn/1-1/start/")
    assert cleared(ada) == 1


@pytest.fixture
def drill(ada_client, ada):
    lose_at_the_wall(ada)
    ada_client.post("/learn/examine/")
    ada_client.post("/learn/your-games/start/")
    return progress.current_board(ada, "your-games")


def answer(client, drill):
    move(drill, "reveal", ideas.provably_safe(drill.position)[0])
    return review(client, drill, "your-games").text


def take_a_hint(client, drill):
    review(client, drill, "your-games", hint="")
    return drill


def flag_the_answer(client, drill):
    for _ in range(2):
        move(drill, "flag", ideas.provably_safe(drill.position)[0])
        review(client, drill, "your-games")
    return drill


def lose_and_try_again(client, drill):
    move(drill, "reveal", min(m for m in drill.minefield.mines if drill.tiles[m] == "."))
    review(client, drill, "your-games")
    return go_on(client, drill, "your-games", again="")


@pytest.mark.parametrize("be_told", [take_a_hint, flag_the_answer, lose_and_try_again])
def test_a_drill_whose_answer_was_shown_is_not_solved(ada_client, drill, be_told):
    drill = be_told(ada_client, drill)
    text = answer(ada_client, drill)
    assert (UNCOUNTED in text, "You found it" in text) == (True, False)
    assert "Solved: 0 of 1." in ada_client.get("/learn/").text

    fresh = go_on(ada_client, drill, "your-games")
    assert fresh.mines != drill.mines
    assert "You found it" in answer(ada_client, fresh)
    assert "Solved: 1 of 1." in ada_client.get("/learn/").text


def test_a_hint_after_the_answer_takes_nothing_away(ada_client, drill):
    move(drill, "reveal", ideas.provably_safe(drill.position)[0])
    take_a_hint(ada_client, drill)
    assert "Solved: 1 of 1." in ada_client.get("/learn/").text


def test_a_hint_or_a_mistake_is_counted_once_however_often_it_is_asked_for(ada_client, ada):
    game = put_board(ada)
    for tile in (1, 4):
        for _ in range(2):
            review(ada_client, game, hint="")
        move(game, "reveal", tile)
        for _ in range(2):
            review(ada_client, game)
    assert ada.lessons.values_list("boards", "hints", "mistakes").get() == (0, 2, 2)


def test_a_lesson_keeps_the_date_of_the_board_that_finished_it(ada_client, ada):
    ada.lessons.create(lesson="1-1", boards=1)
    dates, ends = [], []
    for _ in range(3):
        open_by_logic(game := put_board(ada))
        review(ada_client, game)
        dates.append(ada.lessons.get().finished_at)
        ends.append(progress.current_board(ada, "1-1").finished_at)
    assert dates == [None, ends[1], ends[1]]
