from django.utils.formats import number_format


def plain_seconds(ms: int) -> str:
    """A game's time for a file or a script: 12.345."""
    return f"{ms // 1000}.{ms % 1000:03}"


def seconds(ms: int) -> str:
    """A game's time as every page shows it, with the reader's decimal mark."""
    return number_format(plain_seconds(ms))
