import django_filters

from tournaments.models import Format, Schedule, Status, TournamentQuerySet


class TournamentFilter(django_filters.FilterSet):  # type: ignore[misc]
    status = django_filters.ChoiceFilter(choices=Status.choices, method="by_status")
    format = django_filters.ChoiceFilter(choices=Format.choices)
    schedule = django_filters.ChoiceFilter(choices=Schedule.choices)

    def by_status(self, found: TournamentQuerySet, field: str, status: str) -> TournamentQuerySet:
        return found.with_status(status)
