"""Who is fastest: the rankings, their live top 3, and the leaderboard's page."""
