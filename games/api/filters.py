import django_filters
from django.db.models import QuerySet

from accounts.names import name_key
from common.ids import resolve_id
from deals.visibility import DealKind
from games.models import STATUSES, Game


class GameFilter(django_filters.FilterSet):  # type: ignore[misc]
    status = django_filters.ChoiceFilter(choices=STATUSES)
    player = django_filters.CharFilter(method="by_player", help_text="A username.")
    tournament = django_filters.CharFilter(method="by_tournament", help_text="A tournament's id.")

    def filter_queryset(self, queryset: QuerySet[Game]) -> QuerySet[Game]:
        # Whoever knows a private tournament's id has its link, and may list its games.
        if not self.form.cleaned_data["tournament"]:
            queryset = queryset.filter(private=False)
        filtered: QuerySet[Game] = super().filter_queryset(queryset)
        return filtered

    def by_player(self, games: QuerySet[Game], field: str, username: str) -> QuerySet[Game]:
        return games.filter(player__name_key=name_key(username))

    def by_tournament(self, games: QuerySet[Game], field: str, deal_id: str) -> QuerySet[Game]:
        return games.filter(deal=resolve_id(deal_id)).exclude(deal__kind=DealKind.PRACTICE)
