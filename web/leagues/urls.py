from django.urls import URLPattern, URLResolver, include, path

from web.leagues import bots, browsing, feed, managing

app_name = "leagues"

one_schedule = [
    path("", browsing.schedule, name="schedule"),
    path("change/", managing.ChangeSchedule.as_view(), name="change-schedule"),
    path("pause/", managing.Pause.as_view(), name="pause"),
    path("skip/", managing.Skip.as_view(), name="skip"),
    path("delete/", managing.DeleteSchedule.as_view(), name="delete-schedule"),
]

one_club: list[URLPattern | URLResolver] = [
    path("events/", browsing.events, name="events"),
    path("events/new/", managing.NewEvent.as_view(), name="new-event"),
    path("events/room/", managing.OpenRoom.as_view(), name="room"),
    path("schedules/new/", managing.NewSchedule.as_view(), name="new-schedule"),
    path("schedules/<str:schedule_id>/", include(one_schedule)),
    path("calendar.ics", feed.calendar, name="calendar"),
    path("calendar/reset/", managing.ResetCalendar.as_view(), name="reset-calendar"),
    path("season/", browsing.season, name="season"),
    path("season/rules/", managing.SeasonRules.as_view(), name="season-rules"),
]

urlpatterns = [
    path("bots/", bots.guide, name="bots"),
    path("bots/bot.py", bots.example, name="example"),
    path("clubs/<str:club_id>/", include(one_club)),
]
