"""Every limit on contests. docs/contests.md states them."""

from datetime import timedelta

DAILY_LEVEL = "medium"
ATTEMPT_TIME = timedelta(minutes=30)

FEWEST_RACERS, MOST_MEMBERS = 2, 40
COUNTDOWN = timedelta(seconds=3)
# The levels that can be raced, and how long a race on each lasts at most.
RACE_TIME = {
    "easy": timedelta(minutes=5),
    "medium": timedelta(minutes=10),
    "hard": timedelta(minutes=20),
    "field": timedelta(minutes=15),
}
# Once a run has ended, its player waits only this long for others who make no move,
IDLE_RUN = timedelta(seconds=60)
# but those get this much warning.
IDLE_WARNING = timedelta(seconds=15)
# How long a party's round waits for a player who was removed from it.
UNDO_TIME = timedelta(seconds=15)
NEW_ROOMS, NEW_ROOMS_WITHIN = 30, timedelta(minutes=10)
# How long a lobby stays open with nobody in it.
EMPTY_LOBBY_TIME = timedelta(minutes=30)
# A lobby's page reports this often. A browser lets a background tab do so only once a minute.
PRESENCE_EVERY = timedelta(seconds=15)
AWAY_AFTER = timedelta(seconds=90)
# A page that nobody has touched for this long no longer vouches for its player.
IDLE_AFTER = timedelta(minutes=2)
# How long after joining a race a player's other pages watch for its start.
BANNER_TIME = timedelta(hours=6)
# How long after its last change a room's pages hear at once that a player is banned or deleted.
ROOM_WATCHED_FOR = timedelta(hours=1)

# How often the ticker asks what is due, and how soon it takes up work that was cut short.
TICK, TICKER_RETRY = timedelta(seconds=0.5), timedelta(seconds=5)
# How often it looks at a running round. As that is less than IDLE_WARNING and UNDO_TIME, it learns
# of each of those ends before it is due.
REVIEW_EVERY = timedelta(seconds=10)

QUICK_LEVEL = "easy"
# A public race starts this long after its second player has come, so that a few more can.
PUBLIC_START_AFTER = timedelta(seconds=5)
# Sooner than among friends, since no host can remove those who have gone.
PUBLIC_AWAY_AFTER = timedelta(seconds=35)
PUBLIC_RACES_LISTED = 20
RECORDING_OFFER_AFTER = timedelta(seconds=10)

USUAL_ROUNDS, MOST_ROUNDS = 5, 20
LONGEST_TITLE = 60
# A code that gives a place back lasts at least this long, and at most twice as long.
RETURN_CODE_TIME = timedelta(minutes=5)

MOST_IN_A_TOURNAMENT = 200
# Between two rounds that start by themselves.
BREAK = timedelta(seconds=20)
# A round that is later than this waits for another break, so that pages can connect again.
ON_TIME_WITHIN = timedelta(seconds=10)
# One that is later than this calls its tournament off.
MISSED_AFTER = timedelta(minutes=15)
# Whoever joins a tournament this shortly before its start has come to it, even with no move.
JUST_BEFORE = timedelta(minutes=15)
# For the site, and for each group.
MOST_COMING_TOURNAMENTS = 20
MOST_DAYS_AHEAD = 365
SEASON_WEEKS = 12

MOST_IN_A_TEAM = 10
# How long a co-op board that nobody touches stays open.
COOP_WAITS = timedelta(days=7)

# How long after its last change a group's party that has not started calls the members.
PARTY_CALLS_FOR = timedelta(minutes=15)
PARTIES_LISTED = 50
# A league's week waits this long for the wins of its last moment to be judged.
WEEK_CLOSES_AFTER = timedelta(minutes=1)

# A player with no win on a level is offered a recording of about this length.
NEWCOMERS_TIME = {
    "easy": timedelta(minutes=1),
    "medium": timedelta(minutes=4),
    "hard": timedelta(minutes=10),
    "field": timedelta(minutes=5),
}


def minutes(span: timedelta) -> int:
    return span // timedelta(minutes=1)
