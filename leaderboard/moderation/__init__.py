"""Reports, the queue, and what moderators decide."""


def queue_size() -> int:
    # Django imports this package before any model can be.
    from leaderboard.moderation.queue import Queue

    return Queue().size()
