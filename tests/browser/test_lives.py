from django.db.models import F
from django.utils import timezone

from contests.tests.playing import race_of
from games.models import Game
from games.tests.playing import winning_tiles
from tests.cast import make_player


def test_a_mine_takes_a_life_and_freezes_the_board(visit):
    race, game, _ = race_of(ada := make_player("ada"), make_player("bea"), level="easy")
    stored = Game.objects.filter(pk=game.pk)
    stored.update(lives=3, started_at=timezone.now())
    mine, safe = min(game.minefield.mines), winning_tiles(game)[0]
    tab = visit(race.get_absolute_url(), ada)
    tab.expect("#lives").to_have_accessible_name("Lives left: 3.")
    tab.click(mine)
    tab.expect("#lives").to_have_accessible_name("Lives left: 2.")
    tab.expect("#board [data-tile=flag][data-hit]").to_have_count(1)

    # Long enough to outlast a reload on any machine.
    stored.update(frozen_until_ms=900_000, revision=F("revision") + 1)
    tab.page.reload()
    tab.expect("#board-message").to_contain_text("Frozen for")
    tab.expect("#announcer").to_contain_text("Lives left: 2.")
    tab.click(safe)
    tab.settle()
    assert stored.get().move_count == 2

    stored.update(frozen_until_ms=0, revision=F("revision") + 1)
    tab.expect("#announcer").to_have_text("You can move again.")
    tab.click(mine, "right")
    tab.expect("#announcer").to_have_text("You hit this mine, so its flag stays.")
    tab.win()
