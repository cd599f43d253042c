import io

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Player
from accounts.tests.forms import sign_in
from tests.cast import PASSWORD


def create(monkeypatch, username="root", email="root@example.org", password=PASSWORD):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", password)
    call_command("createsuperuser", "--noinput", username=username, email=email, verbosity=0)


def test_the_admin_signs_in_even_where_addresses_must_be_verified(
    db, client, monkeypatch, settings
):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    create(monkeypatch, " Root ", "Root@Example.org")
    sign_in(client, "root@example.org")
    assert client.get("/admin/").status_code == 200


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"username": "ADA"}, "name is taken"),
        ({"username": "a@b.org"}, "only letters"),
        ({"email": "ADA@example.org"}, "Another account"),
        ({"email": "root"}, "valid email"),
        ({"email": None}, "needs --email"),
        ({"password": "qzx-qzx-qzx"}, "upper-case letter.*a digit"),
    ],
)
def test_the_rules_of_sign_up_apply(ada, monkeypatch, fields, cause):
    with pytest.raises(CommandError, match=cause):
        create(monkeypatch, **fields)
    assert Player.objects.count() == 1


def test_at_the_prompt_each_mistake_is_named_and_asked_again(ada, monkeypatch):
    answers = iter(["Ada", "root", "root@example.org", "weak", PASSWORD, "x", PASSWORD, PASSWORD])
    for prompt in ["builtins.input", "getpass.getpass"]:
        monkeypatch.setattr(prompt, lambda label: next(answers))
    call_command("createsuperuser", stderr=(complaints := io.StringIO()), verbosity=0)
    assert len(complaints.getvalue().splitlines()) == 3
    assert Player.objects.get(is_superuser=True, username="root").check_password(PASSWORD)
