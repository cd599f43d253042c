from django.contrib.auth.models import Group

from games.tests.playing import won_game
from leaderboard.tests.reading import text_of


def test_only_moderators_see_the_queues_size_in_the_header(ada, bea, ada_client):
    won_game(bea, 200)
    ada.is_staff = True
    ada.save()
    assert "Moderation" not in ada_client.get("/leaderboard/").text
    ada.groups.add(Group.objects.get(name="Moderators"))
    assert "Moderation 1" in text_of(ada_client.get("/leaderboard/"))


def test_the_staffs_links_leave_the_navigation_its_five_entries(admin_client):
    for path in ("/leaderboard/", "/admin/"):
        header = admin_client.get(path).text.split("<header")[1].split("</header>")[0]
        navigation, beside = header.split("</nav>")
        assert navigation.split("<nav")[1].count("<a ") == 5
        assert 'href="/moderation/"' in beside
        assert 'href="/admin/"' in beside
