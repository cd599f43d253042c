"""Commands in, outcomes out. docs/architecture.md follows a move through these files."""
