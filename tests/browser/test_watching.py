"""The landing page, the leaderboard and /tv/, while others win."""

import re
from datetime import timedelta

from django.utils import timezone

from games.tests.playing import move, started_game, winning_tiles, won_game
from leaderboard.moderation.tests.cast import case_of, make_moderator
from leaderboard.tests.reading import crowd, scored
from tests.cast import make_player
from tests.stack import pushing

OLD_FILES = "/static/000000000000/"
# No timer of a poll is set, and what shows only for a moment is noted.
WATCHER = """
const setTimer = setTimeout;
window.setTimeout = (run, ms, ...rest) => (ms >= 10000 ? 0 : setTimer(run, ms, ...rest));
Object.assign(window, { gains: {}, said: [], slides: [] });
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) {
  slides.push(this.querySelector(".name")?.textContent);
  return animate.apply(this, how);
};
new MutationObserver((changes) => {
  for (const { target } of changes) {
    if (target.id === "top3-news") said.push(target.textContent);
    if (!target.matches?.(".ranking > [data-gain]")) continue;
    gains[target.querySelector(".name").textContent] = target.dataset.gain;
  }
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-gain"] });
"""


def test_three_pages_follow_four_winners_and_a_moderator(visit, start_site):
    site = start_site(command=pushing.COMMAND, SWEEPER_FAIR_PLAY="0")
    ann, bob, cal, dee = map(make_player, ["ann", "bob", "cal", "dee"])
    landing, hand = visit("/healthz", via=site), visit("/healthz", via=site)
    ranking = visit("/healthz", player=bob, via=site)
    for tab in (landing, ranking):
        tab.page.context.add_init_script(WATCHER)
        tab.page.context.route("**/live/?*", lambda poll: poll.abort())
    landing.go("/")
    ranking.go("/leaderboard/")
    tv = landing.second_tab("/tv/")

    def win(player, hours):
        """The last click of a game that began so long ago that no delay can change its rank."""
        game = started_game(player, at=timezone.now() - timedelta(hours=hours), seed=hours)
        *first, last = winning_tiles(game)
        for tile in first:
            move(game, "reveal", tile, 0)
        hand.sign_in_as(player)
        hand.go("/play/").click(last)
        hand.expect_status("won")
        return game

    def expect_all(order, news):
        ranking.expect("[data-ranking].ranking a.name").to_have_text(order)
        for tab in (landing, tv):
            tab.expect(".ranking a.name:visible").to_have_text(order[:3])
        for tab in (landing, ranking, tv):
            tab.expect("#feed .name").to_have_text(news)

    def expect_replay(game):
        tv.expect("#stage").to_have_attribute("data-game", game.public_id)
        tv.expect("#caption").to_contain_text(game.player.username)
        tv.expect("#stage [data-tile=hidden]").to_have_count(game.tiles.count("."))

    for tab in (landing, tv):
        tab.expect(".invitation").to_be_visible()
    win(ann, 4)
    expect_all(["ann"], ["ann"])
    landing.expect(".invitation").to_be_hidden()
    # A replay that is paused never ends, so only news can replace it.
    tv.page.click("#tv-pause")
    runner_up = win(bob, 3)
    expect_replay(runner_up)
    win(cal, 5)
    win(dee, 6)
    expect_all(["bob", "ann", "cal", "dee"], ["dee", "cal", "bob", "ann"])
    ranking.expect("#top3 .own .name").to_have_text("bob")

    ranking.page.focus("#below-top3 [data-ranking] a.name")
    record = win(cal, 1)
    expect_all(["cal", "bob", "ann", "dee"], ["cal", "dee", "bob", "ann"])
    expect_replay(record)
    gain_ms = record.player.scores.latest("time_ms").time_ms - record.score.time_ms
    assert landing.page.evaluate("gains.cal") == f"−{gain_ms / 1000:.3f}"
    said = landing.page.evaluate("said")
    assert len(said) == len(set(said))
    assert said[-1].startswith("New top 3, Easy: 1 cal")
    assert tv.accessibility_faults() == []

    hand.sign_in_as(make_moderator())
    hand.go(case_of(record.score))
    hand.page.get_by_role("radio", name="Hide").check()
    hand.page.fill("[name=reason]:visible", "A program")
    hand.page.keyboard.press("Enter")
    expect_all(["bob", "ann", "cal", "dee"], ["dee", "cal", "bob", "ann"])
    expect_replay(runner_up)
    ranking.expect("#below-top3 [data-ranking] a.name").to_be_focused()


def test_a_change_below_the_top_3_is_pushed_and_leaves_the_reader_in_place(visit):
    players = [make_player(f"p{rank}") for rank in range(1, 21)]
    for rank, player in enumerate(players, 1):
        scored(player, rank * 10_000)
    tab = visit("/healthz", reduced_motion="reduce")
    tab.page.add_init_script(WATCHER)
    tab.go("/leaderboard/")
    tab.page.get_by_role("link", name="p20", exact=True).first.focus()
    scrolled = tab.page.evaluate("scrollY")
    assert scrolled > 0

    scored(players[9], 45_000)
    tab.expect("#below-top3 li:nth-child(2) .name").to_have_text("p10")
    tab.expect("#below-top3 li:last-child .name").to_be_focused()
    seen = tab.page.evaluate("[scrollY, gains, said, slides]")
    assert seen == [scrolled, {"p10": "−55.000"}, [], []]

    tab.page.emulate_media(reduced_motion="no-preference")
    scored(players[9], 35_000)
    tab.expect("#below-top3 li:first-child .name").to_have_text("p10")
    assert {"p10", "p4"} <= set(tab.page.evaluate("slides"))


def test_the_focus_and_a_search_follow_a_row_out_of_the_top_3(visit):
    *_, last = crowd(5)
    tab = visit("/leaderboard/?name=p3")
    tab.expect("#found .place").to_have_text("3")
    tab.page.focus("#top3 li:last-child .name")
    scored(last, 5000)
    tab.expect("#below-top3 li:first-child .name").to_have_text("p3")
    tab.expect("#below-top3 li:first-child .name").to_be_focused()
    tab.expect("#found .place").to_have_text("4")


def test_the_wall_outlasts_a_replay_that_fails_and_reloads_after_an_upgrade(
    visit, ada, bea, settings
):
    settings.SWEEPER_FAIR_PLAY = False
    won_game(bea, 2000, mode="no-guess")
    newest = won_game(ada, 2000)
    tv = visit("/healthz")
    tv.page.route(f"**/{newest.public_id}/moves/", lambda request: request.abort())
    tv.go("/tv/")
    tv.expect("#caption").to_contain_text("bea")
    tv.expect("#stage [data-tile=flag]").to_have_count(10)

    def from_an_older_release(request):
        page = request.fetch()
        request.fulfill(response=page, body=re.sub(r"/static/\w{12}/", OLD_FILES, page.text()))

    tv.page.route("**/tv/", from_an_older_release, times=1)
    with tv.page.expect_response(lambda response: OLD_FILES in response.url):
        tv.go("/tv/")
    # Chromium gives no socket to a page that a test has rewritten, so the news comes by a poll.
    tv.expect(f"[data-script^='{OLD_FILES}']").to_have_count(0)
    tv.expect(f"script[src^='{OLD_FILES}']").to_have_count(0)
