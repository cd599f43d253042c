from django.dispatch import Signal

# Sent with `score`, inside the transaction, when a score is stored or changed. One that is
# deleted is hidden first. A deleted player's scores go without it.
score_changed = Signal()

# Sent with `now` before the feed is read, so that a contest whose time has come can end first.
feed_wanted = Signal()
