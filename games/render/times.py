def seconds(ms: int) -> str:
    """A game's time as every page and file shows it: 12.345."""
    return f"{ms // 1000}.{ms % 1000:03}"
