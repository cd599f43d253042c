from django.apps import AppConfig


class WatchingConfig(AppConfig):
    name = "games.watching"

    def ready(self) -> None:
        from accounts import export
        from games.topics import WATCH
        from games.watching import listing, snapshots, switch
        from live import topics

        slowly = topics.SECONDS_BETWEEN_SLOW_READS
        topics.register(WATCH, snapshots.game, snapshots.SECONDS_BETWEEN_READS, is_counted=True)
        topics.register(snapshots.COUNT, snapshots.count, slowly)
        topics.register(listing.KIND, listing.snapshot, slowly)
        export.register("watching", switch.export)
