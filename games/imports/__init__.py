"""Replay files of desktop Minesweeper programs, stored as games that count for nothing."""
