from django.utils.formats import number_format


def seconds(ms: int) -> str:
    """A game's time as every page shows it, with the reader's decimal mark."""
    return number_format(f"{ms / 1000:.3f}")
