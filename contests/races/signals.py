from django.dispatch import Signal

# Sent with `race`, once, inside the transaction that ends it. Every run has its result by then.
race_ended = Signal()

# Sent with `party_code` whenever the standings of a party's round may have changed. It can be on
# the path of a move that is not committed yet, so a receiver only takes note, with `on_commit`.
round_changed = Signal()
