from django.apps import AppConfig


class GroupsConfig(AppConfig):
    name = "leaderboard.groups"

    def ready(self) -> None:
        from accounts import audience
        from leaderboard.groups import members, rankings
        from live import topics

        audience.register(members.companions_of)
        topics.register(rankings.KIND, rankings.snapshot, readers=rankings.readers)
