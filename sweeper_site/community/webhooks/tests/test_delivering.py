import asyncio
import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from contests import ticker
from contests.tests.playing import daily_game, win
from contests.tournaments.tests.holding import announce, make_moderator, play_round
from games.tests.playing import won_game
from leaderboard.groups.tests.grouping import make_group
from leaderboard.scores import set_standing
from leaderboard.tests.reading import crowd, scored
from sweeper_site.community.webhooks import formats, sending
from sweeper_site.community.webhooks.models import Delivery, Webhook
from tests.cast import make_pupil


@pytest.fixture
def sent(webhook, receiver, clock):
    """Lets a minute pass, and gives all that has been sent."""

    def wait():
        for _ in range(6):
            clock.advance(seconds=10)
        return receiver.payloads

    return wait


def test_the_signature_is_that_of_the_standards_example():
    secret, message_id = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "msg_p5jXN8AQM9LWM0D4loKWxJek"
    headers = formats.signed(secret, message_id, 1614265330, b'{"test": 2432232314}')
    assert headers["webhook-signature"] == "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="


def test_a_record_goes_out_once_and_signed_however_busy_the_feed(
    ada, bea, webhook, receiver, sent, settings, clock
):
    settings.SWEEPER_PUBLIC_URL = "https://mines.example"
    scored(bea, 900, clock.now - timedelta(minutes=1))
    game = scored(ada, 800).game.public_id
    crowd(12)
    (payload,) = sent()
    assert payload["type"] == "record.set"
    assert payload["data"].items() >= {"player": "ada", "time_ms": 800, "game": game}.items()
    assert payload["data"]["url"] == f"https://mines.example/games/{game}/"
    ((headers, body),) = receiver.posts
    right = formats.signed(
        webhook.secret, headers["webhook-id"], headers["webhook-timestamp"], body
    )
    assert headers["webhook-signature"] == right["webhook-signature"]
    clock.advance(days=3)
    assert len(sent()) == 1
    assert not Delivery.objects.exists()


def test_the_daily_winner_goes_out_once_the_day_is_over(ada, sent, clock, settings):
    settings.SWEEPER_FAIR_PLAY = False
    day = clock.today
    win(daily_game(ada))
    assert sent() == []
    clock.to_midnight(seconds=1)
    ((kind, data),) = [(each["type"], each["data"]) for each in sent()]
    assert (kind, data["player"], data["day"]) == ("daily.won", "ada", str(day))


@pytest.mark.parametrize("is_a_groups", [False, True])
def test_only_a_public_tournament_goes_out(ada, bea, sent, clock, settings, is_a_groups):
    settings.SWEEPER_FAIR_PLAY = False
    mo = make_moderator()
    cup = announce(
        mo, ada, bea, round_count=1, group=make_group(mo, ada, bea) if is_a_groups else None
    )
    sent()
    play_round(cup, clock, bea, ada)
    public = [("tournament.announced", None), ("tournament.won", ["bea"])]
    told = [(each["type"], each["data"].get("players")) for each in sent()]
    assert told == ([] if is_a_groups else public)


def test_a_case_names_nobody_and_a_pupils_record_is_none(ada, bea, sent):
    pupil = make_pupil("pia", bea)
    scored(pupil, 9000)
    assert sent() == []
    won_game(ada, 200)
    pupil.name_reports.create(name="pia", reporter=bea, reason="Rude", created_at=timezone.now())
    (payload,) = sent()
    assert payload["data"] == {"text": "A new case waits for the moderators.", "url": None}


def test_only_the_chosen_events_go_out(ada, sent):
    Webhook.objects.update(topics=["daily"])
    scored(ada, 9000)
    assert sent() == []


@pytest.mark.parametrize("status", [307, 500])
def test_it_tries_four_times_under_one_id_and_follows_no_redirect(
    ada, webhook, receiver, clock, status
):
    receiver.status = status
    scored(ada, 9000)
    counts = []
    for seconds in (0, 10, 200, 100, 1000, 800, 9000):
        clock.advance(seconds=seconds)
        counts.append(len(receiver.posts))
    assert counts == [1, 2, 2, 3, 3, 4, 4]
    assert len({headers["webhook-id"] for headers, _body in receiver.posts}) == 1
    assert Webhook.objects.get().answer == str(status)


def test_a_record_that_is_hidden_meanwhile_is_not_tried_again(ada, receiver, sent, clock):
    receiver.status = 500
    score = scored(ada, 9000)
    clock.advance()
    set_standing(score, "hidden")
    assert len(sent()) == 1


def test_a_trickling_answer_is_cut_off(ada, webhook, receiver, clock, monkeypatch):
    monkeypatch.setattr(sending, "SECONDS", 0.3)
    receiver.hangs = True
    scored(ada, 9000)
    clock.advance()
    assert Webhook.objects.get().answer == sending.Failure.TIME


def test_no_chat_is_told_to_mention_anybody(receiver, sent):
    for name in ("discord", "slack"):
        Webhook.objects.create(
            address=receiver.address, format=name, topics=["tournament"], news_since=timezone.now()
        )
    announce(make_moderator(), title="@everyone <!here> <@1> _a_ & b")
    (discord,), (slack,) = ([each for each in sent() if key in each] for key in ("content", "text"))
    assert discord["allowed_mentions"] == {"parse": []}
    assert r"\@everyone \<!here\> \<\@1\> \_a\_ & b" in discord["content"]
    assert "@\u200beveryone &lt;!here&gt; &lt;@\u200b1&gt; _a_ &amp; b" in slack["text"]


def test_hanging_webhooks_leave_the_ticker_free_for_rounds(monkeypatch):
    hung, attended = threading.Event(), threading.Event()
    due = [ticker.Due("webhook", pk, timezone.now()) for pk in range(20)]
    monkeypatch.setattr(ticker, "_find_due", lambda now: [*due, ticker.Due("room", 1, now)])
    monkeypatch.setattr(
        ticker,
        "_attend",
        lambda due, now: (attended.set() if due.job == "room" else hung.wait()) or True,
    )

    async def run():
        ticker.start()
        try:
            return await asyncio.to_thread(attended.wait, 30)
        finally:
            hung.set()

    assert asyncio.run(run())
