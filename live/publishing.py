def publish(topic: str, html: str) -> None:
    """Show `html` in every open region of `topic`. Safe from any thread; never raises or blocks."""
