"""Files for calendar programs."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from icalendar import Calendar, Component, Event

from common.clock import utc_now


def new_event(*, uid: str, summary: str, description: str, link: str) -> Event:
    """It replaces any that a calendar has with this `uid`, and leaves its owner free."""
    now, event = utc_now(), Event()
    event.add("uid", uid)
    event.add("sequence", int(now.timestamp()) // 60)
    event.add("dtstamp", now)
    event.add("summary", summary)
    event.add("description", f"{description} {link}")
    event.add("url", link)
    event.add("transp", "TRANSPARENT")
    return event


def new_calendar(product: str, components: Iterable[Component]) -> Calendar:
    calendar = Calendar()
    calendar.add("prodid", f"-//Manx//{product}//EN")
    calendar.add("version", "2.0")
    for component in components:
        calendar.add_component(component)
    return calendar


def calendar_response(calendar: Calendar, filename: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    headers = {"Content-Disposition": disposition}
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8", headers=headers)
