from django.dispatch import Signal

# Sent with `score`, inside the transaction, when a score is stored, changed or deleted. A deleted
# player's scores go without it.
score_changed = Signal()
