CHOICES = {"theme": "dark", "tile_size": "large", "long_touch_ms": 500}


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
