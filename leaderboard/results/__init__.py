"""What a finished game came to: its figures, and the ranks that it earned."""
