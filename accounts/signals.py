from django.dispatch import Signal

# Sent inside the transaction, with `player`, whenever a player's name or status changes.
player_changed = Signal()
