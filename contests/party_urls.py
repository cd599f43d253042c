"""On a members-only site that has guests, these addresses are open to anyone with the code."""

from django.urls import path

from contests.views import parties, parties_hosting, parties_room

app_name = "party"
urlpatterns = [
    path("", parties.enter_code, name="enter_code"),
    path("new/", parties_hosting.create, name="new"),
    path("<str:code>/", parties.party, name="party"),
    path("<str:code>/screen/", parties_room.screen, name="screen"),
    path("<str:code>/results.csv", parties_room.results, name="results"),
    path("<str:code>/host/", parties_room.claim, name="claim"),
    path("<str:code>/options/", parties_hosting.configure, name="configure"),
    path("<str:code>/start/", parties_hosting.start, name="start"),
    path("<str:code>/end-round/", parties_hosting.end_round, name="end_round"),
    path("<str:code>/add-round/", parties_hosting.add_round, name="add_round"),
    path("<str:code>/finish/", parties_hosting.finish, name="finish"),
    path("<str:code>/lock/", parties_hosting.lock, name="lock"),
    path("<str:code>/rename/", parties_hosting.rename, name="rename"),
    path("<str:code>/remove/", parties_hosting.remove, name="remove"),
]
