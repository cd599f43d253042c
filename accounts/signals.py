from django.dispatch import Signal

# Sent inside the transaction, with `player`, whenever a player's name or status changes.
player_changed = Signal()

# Sent with `guest` and `account`, outside any transaction. A receiver moves its app's rows through
# `merging.in_steps`, and what is left is deleted with the guest. Higher apps hear it first. It is
# sent again if the site was stopped half-way.
guest_merged = Signal()

# Sent with `player`, outside any transaction, before their row goes and takes the rest with it. An
# app that has very many rows deletes them through `deletion.in_steps`. It too may be sent again.
player_deleting = Signal()
