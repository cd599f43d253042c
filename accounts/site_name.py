"""What the site is called. The site's own package tells each process the name that a host gave."""

USUAL = "Sweeper"

_name = USUAL


def get() -> str:
    return _name


def use(name: str) -> None:
    global _name
    _name = name
