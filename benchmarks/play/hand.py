"""Chooses moves in the proportions of real play, and never loses, because it knows the mines."""

from games import engine
from games.engine import Action

# (action, whether it changes the board): its share of 1,785 moves in nine Hard games that players
# recorded, published with ms-toollib and other replay readers.
MIX = {
    (Action.REVEAL, True): 0.488,
    (Action.REVEAL, False): 0.061,
    (Action.FLAG, True): 0.127,
    (Action.FLAG, False): 0.011,
    (Action.CHORD, True): 0.169,
    (Action.CHORD, False): 0.143,
}


def plan(position, minefield, random):
    """The (action, tile, whether it changes the board) moves that win from this position."""
    moves = []
    while position.status == "playing":
        ((action, changes),) = random.choices(list(MIX), list(MIX.values()))
        if tiles := _candidates(position, minefield.mines, action, changes):
            tile = random.choice(tiles)
            position = engine.play(position, minefield, action, tile)
            moves.append((action.value, tile, changes))
    return moves


def _candidates(position, mines, action, changes):
    tiles, around = position.tiles, position.grid.around
    numbers = [tile for tile, look in enumerate(tiles) if look in "12345678"]
    if action == Action.CHORD:

        def opens(tile):
            looks = [tiles[near] for near in around(tile)]
            return "." in looks and looks.count("F") == int(tiles[tile])

        return [tile for tile in numbers if opens(tile) == changes]
    if not changes:
        return numbers
    edge = {near for tile in numbers for near in around(tile) if tiles[near] == "."}
    if action == Action.FLAG:
        return sorted(edge & mines)
    walled_in = (tile for tile, look in enumerate(tiles) if look == "." and tile not in mines)
    return sorted(edge - mines) or list(walled_in)
