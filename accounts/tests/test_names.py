import unicodedata

import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from accounts import changes, names
from accounts.models import Player, name_columns
from accounts.tests.forms import errors, sign_in, sign_up, signed_in
from tests.cast import PASSWORD, make_player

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


@pytest.mark.django_db(transaction=True)
def test_two_sign_ups_at_once_cannot_take_names_that_look_alike(client, monkeypatch):
    set_password = Player.set_password

    def overtaken(player, password):
        make_player("bill")
        set_password(player, password)

    monkeypatch.setattr(Player, "set_password", overtaken)
    assert "looks too much like" in errors(sign_up(client, "biII"))["username"]
    assert Player.objects.get().username == "bill"


def test_names_that_look_alike_from_before_keep_working(client):
    twin = Player(username="biII", lookalike_number=1, **name_columns("biII"))
    twin.set_password(PASSWORD)
    twin.save()
    twin.email = "twin@example.org"
    for player in (make_player("bill"), twin):
        player.full_clean()
        player.save()
        sign_in(client := Client(), player.username)
        assert signed_in(client) == player.username
    changes.rename(twin, "BiII")
    Player.objects.get(username="bill").delete()
    assert "looks too much like" in errors(sign_up(Client(), "bi11"))["username"]


@pytest.mark.parametrize(
    ("name", "other_spelling"),
    [
        ("علی\u200cرضا", "علیرضا"),
        ("അര്\u200dജുന്\u200d", "അര്ജുന്"),
        ("ශ්\u200dරියා", "ශ්රියා"),
        ("น้ำฝน", "น้\u0e4d\u0e32ฝน"),
        ("Տաթև", "Տաթեւ"),
        ("MªJosé", "MaJosé"),
    ],
)
def test_a_name_is_shown_as_spelt_and_is_one_name_in_either_spelling(client, name, other_spelling):
    sign_up(client, f"\u200c{name}\u200b")
    assert signed_in(client) == name
    for typed in (name, other_spelling):
        sign_in(later := Client(), typed)
        assert signed_in(later) == name
        assert name in client.get(f"/players/{typed}/").text
        assert client.get(f"/report-name/{typed}/").status_code == 200
        assert "is taken" in errors(sign_up(Client(), typed, email="a@example.org"))["username"]


def test_a_name_that_looks_like_a_deleted_accounts_stops_no_deletion(ada, ada_client):
    make_player(f"deleted{ada.pk}")
    ada_client.post("/account/delete/", {"password": PASSWORD})
    assert not Player.everyone.filter(pk=ada.pk).exists()


def test_a_name_is_found_by_a_part_without_its_case_or_accents():
    make_player("Müller", email="a@example.org")
    for part in ("MÜL", "ull", "u\u0308ller"):
        assert Player.objects.get(username__icontains=part).username == "Müller"


def test_a_rename_frees_the_old_name(ada):
    changes.rename(ada, "Émile")
    assert Player.objects.get(username__iexact="émile") == ada
    changes.rename(ada, "Zoë")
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
