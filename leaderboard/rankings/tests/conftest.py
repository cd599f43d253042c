from leaderboard.tests.conftest import pushes as pushes
