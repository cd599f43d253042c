"""Telling a program's win from a person's."""
