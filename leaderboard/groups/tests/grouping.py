from leaderboard.groups import members


def make_group(owner, *others, name="Chess club", time_zone="UTC"):
    group = members.create(owner, name, time_zone)
    members.add(group, others)
    return group


def names(group, **only):
    return sorted(group.memberships.filter(**only).values_list("player__username", flat=True))


def agree(client, group, path, **fields):
    """Answer yes to the question at this address below the group's."""
    return client.post(group.get_absolute_url() + path, {"answer": "yes", **fields}, follow=True)
