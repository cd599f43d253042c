"""Two ways to change open pages. Call them after the commit, from any thread.

Neither raises. A server never waits for them; a management command waits briefly, so that it does
not exit before the news has left.
"""

from live import hub


def publish(topic: str, html: str) -> None:
    """Show `html` in every open region of `topic`."""
    hub.deliver(topic, str.__str__(html))  # Redis's serializer takes no SafeString.


def refresh(topic: str) -> None:
    """Have the topic's snapshot read soon, wherever it is watched. Many calls share one read."""
    hub.deliver(topic, None)
