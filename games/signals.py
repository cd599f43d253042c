from django.dispatch import Signal

# Sent with `game` inside the transaction that ends it (won, lost, out of time or abandoned), so
# that what a receiver stores is committed with the result or not at all.
game_finished = Signal()

# Sent with `player_id` after the commit of a message that may have won a game, outside any
# transaction and off the writer. The winner's reply waits. A receiver hands each of its short
# transactions to `write`, as a function. After a kill it may never be sent.
win_committed = Signal()

# Sent with `game` for each move that opens tiles of a race's game, or costs a life, and does not
# end the game. The move may not be committed yet, and its reply waits, so a receiver only takes
# note, with `on_commit`.
contest_progressed = Signal()
