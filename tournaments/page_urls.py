from django.urls import include, path

from tournaments.pages import browsing, entering, hosting, watching

one_tournament = [
    path("", watching.detail, name="detail"),
    path("wall/", watching.wall, name="wall"),
    path("enter/", entering.Enter.as_view(), name="enter"),
    path("waive/", entering.Waive.as_view(), name="waive"),
    path("retry/", entering.Retry.as_view(), name="retry"),
    path("cancel/", hosting.Cancel.as_view(), name="cancel"),
    path("end-entry/", hosting.EndEntry.as_view(), name="end-entry"),
    path("remove/", hosting.Remove.as_view(), name="remove"),
    path("next-round/", hosting.NextRound.as_view(), name="next-round"),
]

app_name = "tournaments"
urlpatterns = [
    path("tournaments/", browsing.index, name="list"),
    path("tournaments/new/", hosting.create, name="create"),
    path("tournaments/dailies/", browsing.dailies, name="dailies"),
    path("tournaments/dailies/<int:year>/<int:month>/", browsing.dailies, name="dailies"),
    path("tournaments/<str:tournament_id>/", include(one_tournament)),
]
