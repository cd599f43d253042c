"""A small site with a row or more in every table. Both functions run in the site's own shell."""

from datetime import UTC, date, datetime, timedelta

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.tests.forms import export_of
from accounts.two_step.tests.phone import give_two_step
from contests.coop.tests.teaming import playing_team
from contests.daily import attempts
from contests.daily.models import Attempt, DailyBoard
from contests.league.models import Week
from contests.parties import hosting, joining
from contests.parties.models import Party
from contests.races import lobbies, starting
from contests.races.models import Race
from contests.tournaments import running
from contests.tournaments.models import Tournament
from contests.tournaments.tests.holding import announce
from games import engine, lifecycle
from games.lessons import drills, progress
from games.lessons.models import Loss
from games.lessons.sketches import SKETCHES
from games.models import Game
from games.tests import playing, teaming
from games.watching import switch
from leaderboard.classes import homework, lists, pupils, slips
from leaderboard.groups.tests.grouping import make_group
from leaderboard.moderation import decisions
from leaderboard.moderation.models import Report
from leaderboard.ratings import recording, replaying
from sweeper_site.api import tokens
from sweeper_site.community.tests.owning import own, png
from sweeper_site.community.webhooks.models import Webhook
from tests.cast import PASSWORD, make_player


def fill():
    ada, bea = make_player("ada", theme="dark"), make_player("Bea.2")
    admin = make_player("root", is_staff=True, is_superuser=True)
    bea.groups.add(Group.objects.get(name="Moderators"))
    bea.user_permissions.add(Permission.objects.get(codename="view_game"))
    EmailAddress.objects.create(user=ada, email=ada.email, primary=True, verified=True)
    subject = {"issuer": "https://id.example.org", "subject": "17"}
    SocialAccount.objects.create(user=ada, provider="sso", uid="0" * 64, extra_data=subject)
    give_two_step(bea)
    Client().force_login(ada)
    tokens.make(ada, "Club bot")
    LogEntry.objects.log_actions(admin.pk, [bea], CHANGE, "Made a moderator")

    own(name="Büro 3", logo=png(8, 8), hidden_rankings=["week"], pages={"Rules": "Be **kind**."})

    best = playing.won_game(ada, 12_345, flag=True)
    playing.won_game(ada, 20_000, mode="no-guess", seed=2)
    playing.won_game(bea, 200, seed=3)
    playing.won_game(bea, 15_000, at=timezone.now() - timedelta(days=40), seed=4)
    lost = playing.lost_game(bea, level=engine.Level("custom", engine.Grid(12, 5), 9))
    loss = Loss.objects.create(game=lost)
    progress.replace_board(
        bea, None, progress.OWN_GAMES, drills.drawn("1-1", SKETCHES["1-1"][0]), loss
    )
    ada.lessons.create(lesson="numbers", boards=2)
    Report.objects.create(score=best.score, reporter=bea, reason="Trop rapide 🚩\n'; --")
    bea.name_reports.create(name=bea.username, reporter=ada, reason="Rude")
    decisions.hide(admin, playing.won_game(bea, 7_000, seed=5).score, "Made by a script")
    decisions.ban(admin, make_player("cheat"), "Scripts", days=365, note="Seen twice")
    lifecycle.abandon(playing.started_game(ada), timezone.now())
    playing.started_game(ada, "medium")
    # A later win of the same player would have it judged.
    playing.unjudged_win(playing.started_game(admin, "medium"), 90_000)
    playing.new_game(bea)
    switch.turn_on(ada, timezone.now())

    webhook = Webhook.objects.create(address="http://127.0.0.1/", topics=["record"])
    webhook.deliveries.create(event="record.set 1", happened_at=timezone.now(), tries=1)

    make_group(ada, bea, name="Büro 3 🚩", time_zone="Europe/Berlin")

    school_class = make_group(admin, name="5b")
    pupils.add(admin, school_class, lists.read("Müller, Anna"), slips.new_key())
    homework.set_lessons(school_class, ["numbers"], timezone.now().date())

    past = Week.objects.create(
        group=ada.group_memberships.earliest("pk").group,
        monday=date(2025, 1, 6),
        starts_at=datetime(2025, 1, 6, tzinfo=UTC),
        ends_at=datetime(2025, 1, 13, tzinfo=UTC),
    )
    past.lines.create(player=ada).earnings.create(game=best, is_daily=True, points=150)

    attempts.start(ada)
    playing.finish_by_winning(Attempt.objects.get().game, 90_000)
    race = lobbies.create(ada, "easy", timezone.now())
    lobbies.join(race, bea, timezone.now())
    starting.start(race, ada)
    for run in race.latest_round.runs.all():
        playing.finish_by_winning(run.game, 9_000 + run.pk)
    cup = announce(admin, ada, bea, starts_at=timezone.now(), round_count=1, is_weekly=True)
    running.attend(cup, cup.starts_at)
    for run in cup.latest_round.runs.all():
        playing.finish_by_winning(run.game, 90_000 + run.pk)
    running.attend(cup, timezone.now())
    finishes = {ada.pk: recording.Finish(1), bea.pk: recording.Finish(2, has_left=True)}
    recording.record(race.code, finishes, timezone.now())
    replaying.catch_up(timezone.now())
    starting.rematch(Race.objects.get(), ada, timezone.now())
    teaming.clear(playing_team(ada, bea)[1], bea, ada)
    party = hosting.create(ada, hosting.Options(), timezone.now())
    joining.join(party, bea, "Béa", timezone.now())
    hosting.start_round(party)
    hosting.end_round(party, timezone.now())

    # Or a running site would send the webhook, and at midnight change tables that tests compare.
    for model in apps.get_models():
        if hasattr(model, "due_at"):
            model.objects.exclude(due_at=None).update(due_at=datetime(2999, 1, 1, tzinfo=UTC))


def check():
    """Every row loads, every game replays to its stored board, and the pages show it all."""
    for model in apps.get_models():
        assert len(model.objects.all()) == model.objects.count()
    for game in Game.objects.exclude(mines=""):
        position = engine.Position.untouched(game.grid, game.mine_count)
        position = position._replace(tiles=game.start_tiles or position.tiles)
        for move in game.moves.order_by("number"):
            position = engine.play(position, game.minefield, engine.Action(move.action), move.tile)
        assert position.tiles == game.tiles

    client = Client(headers={"Host": "localhost"})
    assert client.post("/", {"login": "ada", "password": PASSWORD}).url == "/play/"
    unfinished = Game.objects.solo().in_progress().get(player__username="ada")
    assert unfinished.public_id in client.get("/play/").text
    assert "12.345" in client.get("/leaderboard/?level=easy").text
    replays = [
        reverse("replays:replay", args=[game.public_id]) for game in Game.objects.solo().finished()
    ]
    # The clock here may be behind that of the machine which made the database.
    boards = DailyBoard.objects.filter(day__lte=timezone.now().date())
    contests = [
        *(race.get_absolute_url() for race in Race.objects.filter(lobby_expires_at=None)),
        *(f"{party.get_absolute_url()}screen/" for party in Party.objects.all()),
        *(cup.get_absolute_url() for cup in Tournament.objects.all()),
        *(reverse("daily:day", args=[board.day]) for board in boards),
    ]
    for path in ["/players/ada/", "/players/Bea.2/", *replays, *contests]:
        assert client.get(path).status_code == 200, path
    assert export_of(client)["games"]
