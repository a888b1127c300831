from django.urls import path

from web.moderation import public, staff

app_name = "moderation"
urlpatterns = [
    path("report/", public.Report.as_view(), name="report"),
    path("notices/", public.Notices.as_view(), name="notices"),
    path("privacy/", public.privacy, name="privacy"),
    path("staff/", staff.queue, name="queue"),
    path("staff/search/", staff.search, name="search"),
    path("staff/log/", staff.log, name="log"),
    path("staff/log/<int:action_id>/undo/", staff.undo, name="undo"),
    path("staff/players/<int:player_id>/", staff.player, name="player"),
    path("staff/tournaments/<str:tournament_id>/", staff.tournament, name="tournament"),
    path("staff/clubs/<str:club_id>/", staff.club, name="club"),
]
