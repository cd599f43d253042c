"""The limits that docs/groups.md states."""

MOST_MEMBERS = 500
MOST_GROUPS_OF_A_PLAYER = 50
LONGEST_NAME = 60
LONGEST_NOTICE = 1000
