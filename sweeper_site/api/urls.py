from django.urls import path, re_path

from sweeper_site.api import token_views, views

app_name = "api"
urlpatterns = [
    path("account/tokens/", token_views.own_tokens, name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", token_views.revoke, name="revoke"),
    re_path(r"^api/v1/(?:docs/?)?$", views.reference, name="reference"),
    re_path(r"^api/v1/(?P<endpoint>[\s\S]+)\Z", views.answer, name="answer"),
]
