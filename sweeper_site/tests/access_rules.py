"""Who may use each route. test_access.py fails for a route that is not listed here."""

from enum import IntEnum

from django.utils import timezone

from contests.coop.tests.teaming import team_of
from contests.parties import hosting
from contests.races import lobbies
from contests.tournaments.tests.holding import announce
from leaderboard.groups.tests.grouping import make_group
from sweeper_site.community.tests.owning import own


class Who(IntEnum):
    """Each may do all that those before may."""

    # Anyone, even on a members-only site.
    OUTSIDER = 0
    VISITOR = 1
    GUEST = 2
    PLAYER = 3
    MODERATOR = 4
    ADMIN = 5
    # None of those: only the player whose game or party the address names, or who has its key.
    OWNER = 6


_ROUTES = {
    Who.OUTSIDER: """
        community:page community:logo community:dismiss
        healthz landing name_check account_login account_signup account_logout account_inactive
        forget_guest mfa_authenticate
        manifest choose_language account_email_verification_sent account_confirm_email
        account_reset_password account_reset_password_done
        account_reset_password_from_key account_reset_password_from_key_done
    """,
    # A hint always answers 200, and tells all but the game's owner why there is none.
    Who.VISITOR: """
        watching:index watching:watch
        groups:join
        api:reference api:answer
        live:poll games:try games:choose preferences
        leaderboard:find leaderboard:ratings leaderboard:ratings_rows leaderboard:ratings_find
        leaderboard:rankings leaderboard:below_top3 leaderboard:top3_panel leaderboard:rank
        leaderboard:result leaderboard:profile leaderboard:tv
        replays:replay replays:download analysis:odds analysis:guesses analysis:pauses
        analysis:waiting
        replays:moves analysis:coach analysis:why analysis:hint
        lessons:index lessons:lesson lessons:start lessons:board lessons:review lessons:examine
        daily:today daily:day daily:practise races:index races:race
        party:enter_code party:new party:party party:configure party:start party:end_round
        party:add_round party:finish party:lock party:rename party:remove party:screen
        party:take_back coop:new coop:team
        tournaments:index tournaments:tournament tournaments:screen tournaments:calendar
        challenges:challenge challenges:start challenges:timeline challenges:pace
    """,
    Who.GUEST: "coop:leave games:steps",
    Who.PLAYER: """
        account account_email account_change_password account_set_password confirm_new_email
        account_reauthenticate mfa_index mfa_activate_totp mfa_deactivate_totp
        mfa_view_recovery_codes mfa_generate_recovery_codes mfa_download_recovery_codes
        watching:switch games:play games:keep_own_game guest_question
        export delete_account moderation:report
        moderation:report_name moderation:close_rename_notice moderation:close_notices
        daily:start daily:own_day races:new races:role races:ready
        races:leave races:remove races:start races:rematch
        groups:index imports:index imports:delete
        races:quick races:place races:offer races:step_away
        tournaments:join tournaments:leave
        api:tokens api:revoke
        races:give_up races:show_boards
    """,
    Who.MODERATOR: """
        moderation:queue moderation:score_case moderation:name_case
        tournaments:new tournaments:call_off tournaments:results tournaments:results_csv
    """,
    # Or any teacher. They act only on the pupils of whoever asks.
    Who.ADMIN: """
        classes:pupils classes:slips classes:passwords classes:move classes:release classes:delete
        classes:delete_class
    """,
    # Without a provider, the routes of single sign-on are nobody's. Its own tests give it one.
    Who.OWNER: """
        sso_start sso_callback socialaccount_signup sso_confirm sso_link sso_unlink
        league:league league:parties league:new_party
        classes:add classes:class classes:results classes:remove_homework
        leaderboard:group_ratings leaderboard:group_ratings_rows leaderboard:group_ratings_find
        coop:deal coop:lock coop:remove
        challenges:comparison challenges:share analysis:retry imports:share
        party:results party:results_csv party:claim party:give_back party:winning_moves
        groups:group groups:rankings groups:below_top3 groups:find
        groups:leave groups:manage groups:renew groups:delete
        groups:remove groups:make_owner groups:end_ownership
    """,
}
RULES = {name: who for who, names in _ROUTES.items() for name in names.split()}


def example_arguments(game):
    """A value for each name that a route's pattern captures. `game` is a win of ada's."""
    now = timezone.now()
    own(pages={"Rules": "Be kind."})
    return {
        "code": lobbies.create(game.player, "easy", now).code,
        "party:code": hosting.create(game.player, hosting.Options(), now).code,
        "groups:code": make_group(game.player).code,
        "classes:code": make_group(game.player).code,
        "leaderboard:code": make_group(game.player).code,
        "invitation": make_group(game.player).invitation,
        "tournaments:code": announce(game.player).code,
        "coop:code": team_of(game.player).room.code,
        "league:code": make_group(game.player).code,
        "member_id": 0,
        "token_id": 0,
        "endpoint": "rankings",
        "named_day": now.date(),
        "public_id": game.public_id,
        "name": game.player.username,
        "player_id": game.player_id,
        # A guess, since only a guess has a page that says why.
        "move": 2,
        "slug": "numbers",
        "community:slug": "rules",
        "key": "unknown",
        "uidb36": "1",
    }
