"""Rooms with a start time, whose rounds start by themselves."""
