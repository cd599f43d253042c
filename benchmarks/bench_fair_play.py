"""Honest wins through simulated connections: fair play must hold none of them."""

import argparse
import os
import sys
from collections import Counter
from random import Random
from typing import NamedTuple

import django

from benchmarks.play import wins
from benchmarks.play.rig import report
from games import engine

LEVELS = ["easy"] * 12 + ["medium"] * 4 + ["hard"] * 3
ROUND_TRIPS, JITTERS, OUTAGES = (20, 200, 1000), (0, 300), (0, 1000, 3000, 8000)
# The server takes the messages that arrive together on a socket one after another.
ANSWER_MS = 2


class Line(NamedTuple):
    round_trip: int
    jitter: int
    outage: int
    by_post: bool


def needs_of(win):
    """For each move, the one whose reply lets the page show what it opens, if it opens any."""
    ahead, sent_with, needs, before = engine.Ahead(), {}, [], win.untouched
    for index, position in enumerate(win.positions()):
        pairs = enumerate(zip(before.tiles, position.tiles, strict=True))
        opened = [tile for tile, (old, new) in pairs if old != new and new.isdigit()]
        needs.append(max((sent_with.get(tile, index) for tile in opened), default=None))
        ahead, reveals = engine.look_ahead(before := position, win.minefield, ahead)
        sent_with = {tile: index for reveal in reveals for tile in reveal} | sent_with
    return needs


def arrivals(win, needs, line, random, hurries):
    """The server's clock at each move, for a player who waits to see each tile that they open.

    One who `hurries` waits only to see the numbers that prove the next.
    """
    down = random.uniform(0, win.moves[-1].ms)

    def carry(sent):
        arrives = sent + (line.round_trip + random.uniform(0, 2 * line.jitter)) / 2
        return max(arrives, down + line.outage) if arrives > down else arrives

    arrived, answered, shown, lost, posted = [0], [0], [0], 0, -1
    for index, (move, need) in enumerate(zip(win.moves, needs, strict=True)):
        seen = shown[need + 1] if hurries and need is not None and need < index else shown[-1]
        made = max(move.ms + lost, seen)
        lost = made - move.ms
        if line.by_post and made <= posted:
            arrived.append(arrived[-1])
            answered.append(answered[-1])
        else:
            posted = max(made, answered[-1]) if line.by_post else made
            arrived.append(max(carry(posted), arrived[-1] + ANSWER_MS))
            answered.append(max(carry(arrived[-1]), answered[-1]))
        shown.append(max(made, shown[-1], 0 if need is None else answered[need + 1]))
    start = next(at for at, need in zip(arrived[1:], needs, strict=True) if need is not None)
    return [max(round(at - start), 0) for at in arrived[1:]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    wins.add_option(parser)
    parser.add_argument("--tries", type=int, default=4, help="for each win, line and player")
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from leaderboard.fair_play.evidence import measure
    from leaderboard.fair_play.rules import judge

    lines = [
        Line(round_trip, jitter, outage, by_post)
        for round_trip in ROUND_TRIPS
        for jitter in JITTERS
        for outage in OUTAGES
        for by_post in (False, True)
    ]
    # Other boards are never ranked, or never dealt.
    ranked = [
        win
        for win in wins.load(options.games, LEVELS)
        if (level := engine.LEVELS.get(win.level)) and win.minefield.bbbv >= level.least_bbbv
    ]
    random, held, played, queued = Random(1), Counter(), 0, 0
    for win in ranked:
        needs = needs_of(win)
        for line in lines * options.tries:
            for hurries in (True, False):
                times = arrivals(win, needs, line, random, hurries)
                moves = [(*move[:2], ms) for move, ms in zip(win.moves, times, strict=True)]
                played += 1
                # The imitation's times have nothing to do with its distances.
                if options.games:
                    queued += measure(win.minefield, moves).verdict == "unlike-a-hand"
                if reason := judge(win.level, win.minefield, moves):
                    held[win.name, str(reason), hurries, line] += 1
    for (name, reason, hurries, line), count in held.items():
        print(f"Held for {reason}, {count} times: {name}, {line}, {hurries=}")
    if options.games:
        report("Ranked, but shown to a moderator if they enter a top 3", queued, unit="")
    name = f"Held, of {len(ranked)} wins played {played} times"
    return 0 if report(name, held.total(), most=0, unit="") else 1


if __name__ == "__main__":
    sys.exit(main())
