"""How an app changes open pages."""

from django.db import transaction

from live import hub


def refresh(topic: str) -> None:
    """Have the topic's snapshot read soon, wherever it is watched and in each language in use.

    Call it after the commit, from any thread. It never raises, and many calls share one read. A
    management command waits briefly, so that it does not exit before the news has left.
    """
    hub.deliver(topic)


def refresh_if_watched(topic: str) -> None:
    """For a counted topic that changes with every move. Unwatched, it costs one look-up."""
    if hub.audience(topic):
        refresh(topic)


def note(topic: str, key: str, value: object) -> None:
    """Tell the topic's viewers something that may be lost. Call it on the event loop."""
    hub.start().note(topic, key, value)


def refresh_after_commit(topic: str) -> None:
    transaction.on_commit(lambda: refresh(topic))
