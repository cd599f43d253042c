from django.apps import AppConfig


class GroupsConfig(AppConfig):
    name = "leaderboard.groups"

    def ready(self) -> None:
        from accounts import audience, export
        from leaderboard.groups import members, player_data, rankings
        from live import topics

        audience.register(members.companions_of)
        export.register("groups", player_data.export)
        topics.register(rankings.KIND, rankings.snapshot, readers=rankings.readers)
