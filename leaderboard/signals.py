from django.dispatch import Signal

# Sent with `score`, inside the transaction, when a score is stored or changed. One that is
# deleted is hidden first. A deleted player's scores go without it.
score_changed = Signal()
