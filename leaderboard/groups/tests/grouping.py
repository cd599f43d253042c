from leaderboard.groups import members


def make_group(owner, *others, name="Chess club", time_zone="UTC"):
    group = members.create(owner, name, time_zone)
    members.add(group, others)
    return group
