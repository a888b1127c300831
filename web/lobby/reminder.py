"""A daily reminder, as a file for the player's own calendar. Nothing about it is stored."""

from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe
from icalendar import Alarm, Calendar, Event, Timezone

from common.clock import utc_now

_YEARS_OF_CLOCK_CHANGES = 20


@cache
def _zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones())]


class ReminderForm(forms.Form):
    time = forms.TimeField(
        label="Remind me every day at", initial="08:00", widget=forms.TimeInput({"type": "time"})
    )
    zone = forms.ChoiceField(
        label="Time zone",
        choices=_zones,
        initial="UTC",
        error_messages={"invalid_choice": "Choose a time zone from the list."},
    )


@require_safe
def reminder(request: HttpRequest) -> HttpResponse:
    """The form, or once it is filled in, the file."""
    form = ReminderForm(request.GET if "time" in request.GET else None)
    if not form.is_valid():
        return render(request, "lobby/reminder.html", {"form": form})
    calendar = _every_day(
        at=form.cleaned_data["time"],
        zone=ZoneInfo(form.cleaned_data["zone"]),
        link=request.build_absolute_uri(reverse("lobby:home")),
    )
    disposition = content_disposition_header(as_attachment=True, filename="manx-daily.ics")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8", headers=headers)


def _every_day(*, at: time, zone: ZoneInfo, link: str) -> Calendar:
    """It repeats in the zone's own time, so it keeps its hour when the clocks change."""
    now, summary = utc_now(), "Play the Manx daily"
    today = now.astimezone(zone).date()

    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", summary)
    alarm.add("trigger", timedelta())

    event = Event()
    # The same for every time, so that a calendar can replace the reminder that it has.
    event.add("uid", f"{link}#daily-reminder")
    event.add("sequence", int(now.timestamp()) // 60)
    event.add("dtstamp", now)
    event.add("dtstart", datetime.combine(today, at, zone))
    event.add("duration", timedelta(minutes=15))
    event.add("rrule", {"freq": "daily"})
    event.add("summary", summary)
    event.add("description", f"A new deal is waiting: {link}")
    event.add("url", link)
    event.add("transp", "TRANSPARENT")
    event.add_component(alarm)

    calendar = Calendar()
    calendar.add("prodid", "-//Manx//Daily reminder//EN")
    calendar.add("version", "2.0")
    calendar.add_component(_clock_changes(zone, today.year))
    calendar.add_component(event)
    return calendar


@lru_cache(maxsize=64)
def _clock_changes(zone: ZoneInfo, year: int) -> Timezone:
    """For a calendar that does not know the zone by its name."""
    until = date(year + _YEARS_OF_CLOCK_CHANGES, 1, 1)
    return Timezone.from_tzinfo(zone, zone.key, date(year, 1, 1), until)
