from django.utils.formats import number_format


def seconds(ms: int) -> str:
    """A game's time as every page shows it, with the reader's decimal mark."""
    return number_format(plain_seconds(ms))


def plain_seconds(ms: int) -> str:
    """The same for scripts and files: with a point in every language."""
    return f"{ms / 1000:.3f}"
