"""One function for each measurement. Each prints its figures, and says whether its target holds."""

import asyncio
import sys
from statistics import median

from benchmarks.load.rig import Period, Rig, p99

MOST_P99_SECONDS = 0.05
KB = 1000

_SIGN_UP_AT_ONCE = """
import sys
from concurrent.futures import ThreadPoolExecutor
from tests.stack.forms import sign_up
url, prefix, count = sys.argv[1], sys.argv[2], int(sys.argv[3])
print(flush=True)
input()
list(ThreadPoolExecutor(count).map(lambda n: sign_up(url, f"{prefix}{n}"), range(count)))
print(flush=True)
"""


async def players(options, processes=0):
    """Move latency at each number of players, while the viewers get a top 3 every 2 seconds."""
    held = []
    with Rig(processes) as rig:
        await rig.add_players(10)
        async with rig.playing():
            with Period(rig) as period:
                await asyncio.sleep(min(options.seconds, 5))
        baseline = p99(rig.latencies(period))
        print(f"Baseline, 10 players and no viewers: p99 {_ms(baseline)}")
        await rig.add_viewers(options.viewers)
        for count in sorted(options.players):
            await rig.add_players(count - len(rig.bots))
            rig.broadcast_seconds.clear()
            async with rig.playing():
                with Period(rig) as period:
                    await asyncio.sleep(options.seconds)
            times = rig.latencies(period)
            held.append(p99(times) < MOST_P99_SECONDS and not rig.errors())
            print(
                f"{count} players, {options.viewers} viewers, {options.seconds:g} s:"
                f" {len(times) / period.seconds:.0f} moves/s, median {_ms(median(times))},"
                f" p99 {_ms(p99(times))} ({p99(times) / baseline:.1f} × baseline),"
                f" worst {_ms(max(times))}, {rig.errors()} errors:"
                f" {'held' if held[-1] else 'NOT held'}"
            )
            if rig.broadcast_seconds:
                print(f"  top 3 at the last viewer, median: {_ms(median(rig.broadcast_seconds))}")
            print("  cores used:", ", ".join(f"{n} {c:.2f}" for n, c in period.cores.items()))
    return held[0]


async def processes(options):
    """The same, with several processes on PostgreSQL and Redis."""
    return await players(options, options.processes)


async def sign_ups(options):
    """Move latency while a class signs up at once, against the same players undisturbed."""
    ratios = []
    with Rig() as rig:
        await rig.add_players(options.players[0])
        await rig.add_viewers(options.viewers)
        pairs = []
        async with rig.playing():
            for round_ in range(options.rounds):
                pupils = await _gather_class(rig.site.url, f"class{round_}pupil", options.pupils)
                with Period(rig) as calm:
                    await asyncio.sleep(options.seconds)
                with Period(rig) as rush:
                    pupils.stdin.write(b"\n")
                    await pupils.stdout.readline()
                assert await pupils.wait() == 0, "A sign-up failed."
                pairs.append((calm, rush))
        for calm, rush in pairs:
            without, during = p99(rig.latencies(calm)), p99(rig.latencies(rush))
            ratios.append(during / without)
            print(
                f"{options.pupils} sign-ups in {rush.seconds:.1f} s: p99 {_ms(during)},"
                f" against {_ms(without)} without: {ratios[-1]:.1f} ×"
            )
        print(f"Median: {median(ratios):.1f} × (at most 10), {rig.errors()} errors")
        return median(ratios) <= 10 and not rig.errors()


async def viewers(options):
    """Memory for each viewer, and a top-3 change against a bare send loop."""
    with Rig() as rig:
        # The first viewers pay for imports, templates and threads.
        first = min(100, options.viewers // 2)
        await rig.add_viewers(first)
        await rig.broadcast()
        before = rig.process.memory_info().rss
        await rig.add_viewers(options.viewers - first)
        changes, bare_loops = [], []
        for _ in range(options.rounds):
            for kind, times in (("change", changes), ("bare", bare_loops)):
                await asyncio.sleep(0.3)
                times.append(await rig.broadcast(kind))
        each = (rig.process.memory_info().rss - before) / (options.viewers - first)
    ratio = median(changes) / median(bare_loops)
    print(f"At the last of {options.viewers} viewers, median of {options.rounds} (least to most):")
    for name, times in (("a top-3 change", changes), ("a bare send loop", bare_loops)):
        print(f"  {name}: {_ms(median(times))} ({_ms(min(times))} to {_ms(max(times))})")
    print(f"  ratio: {ratio:.2f} (at most 1.5)")
    print(f"Memory for each viewer: {each / KB:.1f} KB (at most 45), on {before / KB**2:.0f} MB")
    return ratio <= 1.5 and each <= 45 * KB


async def soak(options):
    """Memory and open files over a long run, while viewers and players come and go."""
    memory, files = [], []
    with Rig() as rig:
        await rig.add_players(options.players[0])
        await rig.add_viewers(options.viewers)
        async with rig.playing():
            for tenth in range(1, 11):
                pause = asyncio.create_task(asyncio.sleep(options.seconds / 10))
                for _ in range(4):
                    await asyncio.sleep(options.seconds / 100)
                    async with rig.between_changes:
                        await rig.crowd.leave(options.viewers // 4)
                        await rig.crowd.arrive(rig.sites, options.viewers // 4)
                for bot in rig.bots:
                    await bot.socket.close()
                await pause
                await asyncio.sleep(1)
                memory.append(rig.process.memory_info().rss / KB**2)
                files.append(rig.process.num_fds())
                moves = sum(len(bot.latencies) for bot in rig.bots)
                # Each bot counts the socket that was closed on purpose as lost.
                errors = rig.errors() - tenth * len(rig.bots)
                print(
                    f"{tenth}/10: {moves} moves, {memory[-1]:.1f} MB, {files[-1]} open files,"
                    f" {rig.process.num_threads()} threads,"
                    f" {(await rig.ask('blocks'))['blocks']} Python blocks, {errors} errors"
                )
    # The first half is left for caches to fill.
    growth = [max(figures[7:]) / max(figures[4:7]) for figures in (memory, files)]
    print(f"Last three against the three before: memory {growth[0]:.3f} ×, files {growth[1]:.3f} ×")
    return max(growth) < 1.02 and not errors


async def _gather_class(url, prefix, count):
    """A process whose pupils all sign up when it reads a line. It writes one when they are in."""
    command = (sys.executable, "-c", _SIGN_UP_AT_ONCE, url, prefix, str(count))
    pipe = asyncio.subprocess.PIPE
    pupils = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
    await pupils.stdout.readline()
    return pupils


def _ms(seconds):
    return f"{seconds * 1000:.1f} ms"
