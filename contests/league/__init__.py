"""What a group plays together: its parties, the daily board, and the league that adds them up."""
