"""Groups: friends, an office, a club or a class, with rankings of their own."""
