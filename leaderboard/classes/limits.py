"""The limits that docs/classes.md states."""

from datetime import timedelta

# Each password takes a few hundredths of a second to hash.
MOST_AT_ONCE = 100
MOST_PUPILS_OF_A_TEACHER = 500
LONGEST_LIST = 30_000
LONGEST_NAME = 80
HOMEWORK_WITHIN = timedelta(days=366)
SLIPS_KEPT_FOR = timedelta(days=1)
SETS_OF_SLIPS_KEPT = 30
