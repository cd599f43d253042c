from live import hub, relay


def publish(topic: str, html: str) -> None:
    """Show `html` in every open region of `topic`. Call it after the commit.

    It is safe from any thread and never raises. A server never waits for it; a management command
    waits briefly, so that it does not exit before the news has left.
    """
    html = str.__str__(html)  # Redis's serializer takes no subclass, such as SafeString.
    hub.deliver(topic, html)
    relay.send(topic, html)
