"""One function for each measurement. Each prints its figures, and says whether its target holds."""

import asyncio
from statistics import median

from benchmarks.load.rig import Period, Rig, ms, p99

MOST_P99_SECONDS = 0.05
KB = 1000


async def players(options, processes=0):
    """Move latency at each number of players. Viewers get the feed, and a top 3 every 2 s."""
    return (await _hold_each(options, Rig(processes)))[min(options.players)]


async def feed(options):
    """The most players held while the viewers watch the feed too, over the most without."""
    most = []
    for watches_feed in (False, True):
        print("With the feed:" if watches_feed else "Without the feed:")
        held = await _hold_each(options, Rig(watches_feed=watches_feed))
        most.append(max((count for count in held if held[count]), default=0))
    print(f"Most held: {most[1]} with the feed, {most[0]} without (at least 0.9 ×)")
    return most[1] >= 0.9 * most[0] > 0


async def _hold_each(options, rig):
    """Whether each number of players is held."""
    held = {}
    with rig:
        await rig.add_players(10)
        async with rig.playing():
            with Period(rig) as period:
                await asyncio.sleep(min(options.seconds, 5))
        baseline = p99(rig.latencies(period))
        print(f"Baseline, 10 players and no viewers: p99 {ms(baseline)}")
        await rig.add_viewers(options.viewers)
        for count in sorted(options.players):
            await rig.add_players(count - len(rig.bots))
            rig.broadcast_seconds.clear()
            async with rig.playing():
                with Period(rig) as period:
                    await asyncio.sleep(options.seconds)
            times = rig.latencies(period)
            held[count] = p99(times) < MOST_P99_SECONDS and not rig.errors()
            print(
                f"{count} players, {options.viewers} viewers, {options.seconds:g} s:"
                f" {len(times) / period.seconds:.0f} moves/s, median {ms(median(times))},"
                f" p99 {ms(p99(times))} ({p99(times) / baseline:.1f} × baseline),"
                f" worst {ms(max(times))}, {rig.errors()} errors:"
                f" {'held' if held[count] else 'NOT held'}"
            )
            if rig.broadcast_seconds:
                print(f"  top 3 at the last viewer, median: {ms(median(rig.broadcast_seconds))}")
            if rig.watches_feed and rig.viewers:
                print(f"  feed messages at a viewer, so far: {await rig.crowd.feed_messages()}")
            print("  cores used:", ", ".join(f"{n} {c:.2f}" for n, c in period.cores.items()))
    return held


async def processes(options):
    """The same, with several processes on PostgreSQL and Redis."""
    return await players(options, options.processes)


async def viewers(options):
    """Memory for each viewer, and a top-3 change against a bare send loop."""
    with Rig(watches_feed=False) as rig:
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
        print(f"  {name}: {ms(median(times))} ({ms(min(times))} to {ms(max(times))})")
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
