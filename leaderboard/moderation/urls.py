from django.urls import path

from leaderboard.moderation.views import cases, reports

app_name = "moderation"
urlpatterns = [
    path("games/<slug:public_id>/report/", reports.report, name="report"),
    path("report-name/<path:name>/", reports.report_name, name="report_name"),
    path("account/renamed/", reports.close_rename_notice, name="close_rename_notice"),
    path("account/notices/", reports.close_notices, name="close_notices"),
    path("moderation/", cases.queue, name="queue"),
    path("moderation/scores/<slug:public_id>/", cases.score_case, name="score_case"),
    path("moderation/names/<int:player_id>/", cases.name_case, name="name_case"),
]
