"""Adding pupils, their passwords, and the slips that have them."""

import logging
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from threading import Barrier

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts import changes
from accounts.models import Player
from accounts.tests.forms import signed_in
from leaderboard.classes import pupils, slips
from leaderboard.classes.tests.teaching import agree, client_of, paste, slips_on
from leaderboard.groups.tests.grouping import make_group

NAMES = "1. Lee, Anna\n\n2. Roy, Ben\n3. Lee, Anna\n"


def address_of(response):
    return response.redirect_chain[-1][0]


@pytest.mark.parametrize("verifies", ["0", "1"])
def test_each_name_gets_an_account_and_a_slip_that_signs_in(desk, group, configure, verifies):
    configure(SWEEPER_VERIFY_EMAIL=verifies, SWEEPER_SIGN_UP="closed", SWEEPER_MEMBERS_ONLY="1")
    made = slips_on(page := paste(desk, group, NAMES))
    assert [each.pupil.enrolment.name for each in made] == ["Anna Lee", "Ben Roy", "Anna Lee"]
    assert all(each.signs_in() and not each.pupil.email for each in made)
    assert set(group.players.exclude(teacher=None)) == {each.pupil for each in made}
    assert "no-store" in page["Cache-Control"]


def test_no_password_and_no_key_is_stored_or_logged(desk, group, caplog):
    caplog.set_level(logging.DEBUG)
    made = slips_on(page := paste(desk, group, NAMES, key := slips.new_key()))
    assert made[0].signs_in()
    call_command("dumpdata", stdout=(dump := StringIO()))
    kept = f"{dump.getvalue()} {caplog.text} {dict(desk.session)} {address_of(page)}"
    assert made[0].username in kept
    assert [each for each in (key, *(slip.password for slip in made)) if each in kept] == []


def test_a_reload_or_a_form_sent_twice_gives_the_same_slips(desk, teacher, group):
    made = slips_on(page := paste(desk, group, NAMES, key := slips.new_key()))
    assert slips_on(desk.get(address_of(page))) == made
    # As if the first answer had been lost, with its cookie.
    again = paste(client_of(teacher), group, NAMES, key)
    assert (slips_on(again), "Already in this class" in again.text) == (made, False)
    assert teacher.pupils.count() == 3


def test_both_halves_of_a_double_tap_get_the_slips(transactional_db, teacher, group, monkeypatch):
    key, together = slips.new_key(), Barrier(2)

    def hash_together(password):
        # Neither may hold a lock that moves need.
        assert not connection.in_atomic_block
        together.wait(60)
        return make_password(password)

    def tap(client):
        try:
            return slips_on(paste(client, group, NAMES, key))
        finally:
            connection.close()

    monkeypatch.setattr(pupils, "make_password", hash_together)
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(tap, [client_of(teacher), client_of(teacher)])
    assert (first, len(first), teacher.pupils.count()) == (second, 3, 3)
    assert first[0].signs_in()


def test_pasting_a_longer_register_adds_only_who_is_new(desk, teacher, group):
    made = slips_on(paste(desk, group, NAMES))
    page = paste(desk, group, "Anna\tLee\nRoy\tBen\nAnna\tLee\nAnna\tLee")
    assert (slips_on(page)[:3], len(slips_on(page)), teacher.pupils.count()) == (made, 4, 4)
    assert "not added again: Anna Lee, Ben Roy, Anna Lee." in page.text
    assert len(slips_on(paste(desk, make_group(teacher), "Ben Roy"))) == 1
    assert teacher.pupils.count() == 5


def test_a_slip_shows_only_in_its_browser_and_while_it_is_true(desk, teacher, group):
    anna, ben, other = slips_on(page := paste(desk, group, NAMES))
    elsewhere = client_of(teacher).get(address_of(page))
    assert (slips_on(elsewhere), "has no slip" in elsewhere.text) == ([], True)
    (pupil := anna.pupil).set_password("An0ther-one")
    pupil.save()
    changes.rename(ben.pupil, "Benjamin")
    assert slips_on(desk.get(address_of(page))) == [other]


def test_a_new_password_ends_the_old_one_and_only_once(desk, slip, pupil):
    assert slip.signs_in(phone := Client())
    (new,) = slips_on(agree(desk, "passwords", [pupil], key=(key := slips.new_key())))
    assert (signed_in(phone), slip.signs_in(), new.signs_in(phone)) == ("", False, True)
    assert slips_on(agree(desk, "passwords", [pupil], key=key)) == [new]
    assert signed_in(phone)


@pytest.mark.parametrize(
    ("limit", "why"),
    [
        ("leaderboard.classes.limits.MOST_AT_ONCE", "at most 2 pupils at a time"),
        ("leaderboard.classes.limits.MOST_PUPILS_OF_A_TEACHER", "can have at most 2 pupils"),
        ("leaderboard.classes.limits.LONGEST_LIST", "at most 2 characters"),
        ("leaderboard.groups.limits.MOST_MEMBERS", "at most 2 members"),
    ],
)
def test_past_a_limit_nothing_is_hashed_and_the_list_stays(desk, group, monkeypatch, limit, why):
    monkeypatch.setattr(limit, 2)
    monkeypatch.setattr(pupils, "make_password", pytest.fail)
    page = paste(desk, group, NAMES)
    assert (why in page.text, NAMES in page.text, Player.objects.count()) == (True, True, 1)


def test_forms_that_make_passwords_are_limited(desk, group, limits):
    answers = [paste(desk, group, "").status_code for _ in range(limits.SETS_OF_SLIPS.most + 1)]
    assert answers[-2:] == [200, 429]


def test_only_an_owner_with_the_right_adds_pupils(ada, ada_client, desk, teacher, group):
    theirs = make_group(ada, teacher)
    assert 'id="pupil-names"' in desk.get(group.get_absolute_url()).text
    for client in (ada_client, desk):
        assert 'id="pupil-names"' not in client.get(theirs.get_absolute_url()).text
        assert paste(client, theirs, NAMES).status_code == 404
    assert paste(desk, group, NAMES, key="guessable").status_code == 400
    assert not Player.objects.exclude(teacher=None).exists()
