"""Reads and checks the environment, for settings.py."""
