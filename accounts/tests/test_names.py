import unicodedata

import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from accounts import names
from accounts.models import Player
from accounts.tests.forms import errors, sign_in, sign_up, signed_in
from tests.cast import make_player

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("name", "typed_later"),
    [
        ("José", "JOSE\u0301"),
        ("李明", " 李明\u3000"),
        ("Straße", "STRASSE"),
        ("Наташа", "наташа"),
        ("Οδυσσέας", "ΟΔΥΣΣΈΑΣ"),
        ("やまだ太郎7", "やまだ太郎７"),
        ("ケーキ", "ｹｰｷ"),
        ("민준", unicodedata.normalize("NFD", "민준")),
        ("Işık", "ışık"),
        ("İpek", "IPEK"),
        ("ကျော်", "ကျော်"),
        ("प्रिया", "प्रिया"),
        ("محمد", "\u202bمحمد\u202c"),
        ("Tom王", "ｔｏｍ王"),
        ("Kenたろう", "KENたろう"),
        ("Oʻtkir", "oʻtkir"),
        ("Kɔfi", "KƆFI"),
        ("Ţuţu", "ţuţu"),
    ],
)
def test_a_name_in_any_script_is_one_name_however_it_is_typed(client, name, typed_later):
    sign_up(client, unicodedata.normalize("NFD", name), email="one@example.org")
    assert signed_in(client) == name
    sign_in(later := Client(), typed_later)
    assert signed_in(later) == name
    twin = sign_up(Client(), typed_later, email="two@example.org")
    assert errors(twin) == {"username": "That name is taken."}
    assert name in client.get(f"/players/{typed_later}/").text


@pytest.mark.parametrize(
    ("held", "new"),
    [
        ("bill", "biII"),
        ("bill", "bi11"),
        ("Ian", "lan"),
        ("Lily", "LiIy"),
        ("Bob", "B0B"),
        ("modern", "modem"),
        ("ace", "асе"),
        ("BOB", "ВОВ"),
        ("vova", "νονα"),
        ("νονα", "vova"),
        ("paypal", "раураӏ"),
        ("jan", "j\u0307an"),
        ("Zoë", "Z0Ë"),
        ("力口", "カロ"),
        ("lll", "ווו"),
    ],
)
def test_no_new_name_passes_for_another_players(client, held, new):
    make_player(held, email="held@example.org")
    assert "looks too much like" in errors(sign_up(client, new, email="a@example.org"))["username"]
    assert "looks too much like" in client.get("/accounts/name-check/", {"username": new}).text


@pytest.mark.parametrize(
    "pair",
    [
        ("José", "Jose"),
        ("Elia", "Ella"),
        ("ada1", "ada2"),
        ("李明", "李朋"),
        ("Ian", "Lan"),
        ("Lan", "Ian"),
        ("LINA", "Iina"),
        ("Søren", "Soren"),
    ],
)
def test_names_that_a_reader_tells_apart_can_both_be_had(client, pair):
    make_player(pair[0], email="held@example.org")
    sign_up(client, pair[1], email="new@example.org")
    assert signed_in(client) == pair[1]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ᴀᴅᴍɪɴ", "cannot hold “ᴀ”"),
        ("biǀǀ", "cannot hold “ǀ”"),
        ("ᛒᛟᛒ", "cannot hold “ᛒ”"),
        ("𐌀𐌃𐌀", "cannot hold “𐌀”"),
        ("ᎪᎠᎪ", "cannot hold “Ꭺ”"),
        ("7محمد", "from right to left"),
        ("officia1", "reserved"),
        ("Ädmɨn", "reserved"),
    ],
)
def test_a_disguise_is_refused(client, name, cause):
    assert cause in errors(sign_up(client, name))["username"]
    assert cause in client.get("/accounts/name-check/", {"username": name}).text


def test_names_that_look_alike_from_before_keep_working(client):
    for name in ("bill", "biII"):
        player = make_player(name)
        player.full_clean()
        player.save()
        sign_in(client := Client(), name)
        assert signed_in(client) == name


def test_a_name_is_found_by_a_part_without_its_case_or_accents():
    make_player("Müller", email="a@example.org")
    for part in ("MÜL", "ull", "u\u0308ller"):
        assert Player.objects.get(username__icontains=part).username == "Müller"


def test_a_rename_by_any_route_frees_the_old_name(ada):
    Player.objects.update(username="Émile")
    assert Player.objects.get(username__iexact="émile") == ada
    ada.username = "Zoë"
    ada.save(update_fields=["username"])
    assert Player.objects.get(username__iexact="ZOË") == ada
    Player(username="Emi1e").check_name_is_free()


def test_the_export_is_named_for_its_player(client):
    client.force_login(make_player("李明", email="li@example.org"))
    response = client.get("/account/export/")
    expected = "attachment; filename*=utf-8''sweeper-%E6%9D%8E%E6%98%8E.json"
    assert response["Content-Disposition"] == expected


@pytest.mark.parametrize(
    "typed", ["J", "Anna  B.", "O’Neil", "李", "Jose\u0301", "阿里·木", "Team"]
)
def test_a_nickname_may_be_short_and_have_spaces(typed):
    names.check_nickname(names.tidy(typed))
    assert names.nickname_key(typed) == names.nickname_key(f" {typed.upper().replace(' ', '  ')}")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("\u200b \u3164", "Type a nickname"),
        ("x" * 21, "at most 20"),
        ("x" + "\u0301\u0316" * 500_000, "at most 20"),
        ("=1+1", "Use only"),
        ("-1", "Start with"),
        ("Аnna", "one alphabet"),
        ("Zoë\u0308", "too many accents"),
        ("ᴀᴅᴍɪɴ", "cannot hold “ᴀ”"),
        *((each, "reserved") for each in ("The Admin", "Adm1n Team", "Sweeper_Mod", "系统管理员")),
    ],
    ids=range(12),
)
def test_a_bad_nickname_is_told_why(typed, cause):
    with pytest.raises(ValidationError, match=cause):
        names.check_nickname(names.tidy(typed))
