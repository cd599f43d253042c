from django.dispatch import Signal

# Sent with `game` inside the transaction that ends it (won, lost, out of time or abandoned), so
# that what a receiver stores is committed with the result or not at all.
game_finished = Signal()

# Sent with `game` after each committed move that opened tiles of a contest's game and did not end
# it. Receivers run on the path of a click, and must only take note.
contest_progressed = Signal()
