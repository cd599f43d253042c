import pytest
from django.db import IntegrityError

from accounts import audience, changes
from accounts.models import Player, Status
from accounts.sessions import SignIn, ended
from tests.cast import make_pupil


@pytest.fixture
def pupil(ada):
    return make_pupil("pia", ada)


@pytest.mark.parametrize("is_banned", [False, True])
def test_outside_any_group_only_their_teacher_sees_a_pupil(ada, bea, pupil, is_banned):
    if is_banned:
        changes.ban(pupil)
    for viewer_id, sees in {None: False, bea.pk: False, ada.pk: True, pupil.pk: True}.items():
        assert audience.may_see(viewer_id, pupil) == sees
        assert audience.may_see(viewer_id, bea)
        seen = set(Player.objects.filter(audience.seen_by(viewer_id)))
        assert seen == ({ada, bea, pupil} if sees else {ada, bea})
    assert set(Player.objects.filter(audience.public())) == {ada, bea}


def test_a_lifted_ban_leaves_a_pupil_a_pupil(pupil):
    changes.ban(pupil)
    changes.unban(pupil)
    assert Player.objects.get(pk=pupil.pk).status == Status.PUPIL


@pytest.mark.parametrize("change", [{"status": Status.MEMBER}, {"teacher": None}])
def test_the_database_refuses_half_a_pupil(pupil, change):
    with pytest.raises(IntegrityError):
        Player.objects.filter(pk=pupil.pk).update(**change)


def test_a_pupils_socket_is_valid(client, pupil):
    client.force_login(pupil)
    assert ended([SignIn.of(pupil, client.session.session_key)]) == []
