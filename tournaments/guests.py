"""Guests in tournaments: the names that they go by, and what passes to their accounts."""

from django.db.models import QuerySet

from accounts import names
from accounts.models import User
from common.errors import Invalid
from games.models import Game, GuestName
from tournaments import events, log
from tournaments.models import Entry, Tournament


def last_name_of(guest: User) -> str:
    """The one that they last chose, or nothing."""
    chosen = GuestName.objects.filter(game__player=guest).exclude(name=guest.username)
    return chosen.order_by("-game__created_at").values_list("name", flat=True).first() or ""


def choose_name(tournament: Tournament, guest: User, asked: str | None) -> str:
    """Call under the tournament's lock. Asking for nothing means the last one, if that is free."""
    if asked is None:
        last = last_name_of(guest)
        return last if last and not _is_taken(tournament, guest, last) else guest.username
    if asked.strip() in ("", guest.username):
        return guest.username
    name = names.clean_guest_name(asked)
    if _is_taken(tournament, guest, name):
        raise Invalid.at("name", "Someone here has that name, or one like it. Add an initial.")
    return name


def give_name(game: Game, name: str) -> None:
    GuestName.objects.create(game=game, name=name, **names.keys_of(name))


def hand_over(*, guest: User, account: User) -> None:
    """Safe to repeat. Where both have entered or waived a tournament, each keeps their own."""
    parts = {*guest.entries.values_list("tournament"), *guest.passes.values_list("deal")}
    for (tournament_id,) in parts | {*guest.hosted_tournaments.values_list("id")}:
        with log.locked(tournament_id) as tournament:
            if tournament.host_id == guest.pk:
                log.append(tournament, events.HostAdopted(account.pk))
            if _has_part(tournament, guest) and not _has_part(tournament, account):
                log.append(tournament, events.Adopted(account.pk, guest.pk))


def _has_part(tournament: Tournament, player: User) -> bool:
    rows = tournament.entries, tournament.deal.passes
    return any(each.filter(player=player).exists() for each in rows)


def _is_taken(tournament: Tournament, guest: User, name: str) -> bool:
    """In any round, since the running totals list them together."""
    alike = names.same_or_alike(name)
    others: QuerySet[Entry] = Entry.objects.filter(tournament__series=tournament.series)
    others = others.exclude(player=guest)
    return (
        others.filter(game__in=GuestName.objects.filter(alike).values("game")).exists()
        or others.filter(player__in=User.objects.filter(alike), game__guest=None).exists()
    )
