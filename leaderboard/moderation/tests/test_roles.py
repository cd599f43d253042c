from django.contrib.auth.models import Group


def test_the_admin_speaks_of_roles_and_never_of_groups(root_client, ada):
    role = f"/admin/auth/group/{Group.objects.get(name='Moderators').pk}/change/"
    pages = {
        "/admin/": ">Roles<",
        "/admin/auth/group/": "Select role to change",
        role: "Change role",
        f"/admin/accounts/player/{ada.pk}/change/": "Roles:",
    }
    for path, words in pages.items():
        page = root_client.get(path).text
        assert words in page
        assert "Groups" not in page
