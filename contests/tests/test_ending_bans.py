from leaderboard.moderation import decisions


def test_the_ticker_ends_a_ban_that_has_a_length(ada, bea, cyd, clock):
    decisions.ban(cyd, ada, "Rude", days=1)
    decisions.ban(cyd, bea, "Very rude")
    for hours, statuses in ((23, ["banned", "banned"]), (1, ["member", "banned"])):
        clock.advance(hours=hours)
        for player in (ada, bea):
            player.refresh_from_db()
        assert [ada.status, bea.status] == statuses
