"""Each reads through the functions that its page uses, so that both show the same."""
