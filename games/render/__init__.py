"""Positions and outcomes as HTML."""
