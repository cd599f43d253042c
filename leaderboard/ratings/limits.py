"""Every limit on ratings. docs/ratings.md states them."""

from datetime import timedelta

FIRST_POINTS = 1500
# A rating is provisional until it rests on this many results.
ESTABLISHED_AFTER = 10
# A player leaves the ranking this long after their last rated result.
ACTIVE_FOR = timedelta(days=30)
# Quick race takes two ratings for near each other if they differ by less than this.
NEAR_POINTS = 100
CHARTED_RESULTS = 200
