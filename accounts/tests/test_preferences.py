CHOICES = {"theme": "dark", "tile_size": "large", "long_touch_ms": 500}
CHOICES["changed"] = [*CHOICES, "left_click_chords"]


def test_preferences_are_kept_with_the_account(ada, ada_client):
    assert ada_client.post("/accounts/preferences/", CHOICES).status_code == 204
    ada.refresh_from_db()
    assert (ada.tile_size, ada.long_touch_ms, ada.left_click_chords) == ("large", 500, False)
    assert 'data-theme="dark"' in ada_client.get("/account/").text


def test_an_unknown_choice_is_named_and_changes_nothing(ada, ada_client):
    response = ada_client.post("/accounts/preferences/", CHOICES | {"long_touch_ms": 10**30})
    assert response.status_code == 422
    assert "long_touch_ms" in response.text
    ada.refresh_from_db()
    assert ada.theme == "system"


def test_only_the_changed_fields_are_stored_and_only_for_the_pages_player(ada, ada_client):
    def save(**fields):
        status = ada_client.post("/accounts/preferences/", fields).status_code
        ada.refresh_from_db()
        return status, ada.theme, ada.left_click_chords, ada.question_marks

    assert save(**CHOICES | {"question_marks": "true", "changed": "question_marks"}) == (
        204,
        "system",
        True,
        True,
    )
    assert save(theme="dark", changed="theme", player=ada.pk + 1) == (409, "system", True, True)
    assert save(is_staff="true", changed="is_staff") == (204, "system", True, True)
    assert not ada.is_staff
    assert save(**CHOICES) == (204, "dark", False, True)
