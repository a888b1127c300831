from django.urls import reverse

from accounts.models import User
from fairplay.models import Subject
from games.models import Game
from tournaments.models import Tournament


def staff_url(subject: Subject | None, game: Game | None = None) -> str:
    """Its page for staff. A player's may be about one of their games too."""
    if isinstance(subject, User):
        return reverse(
            "moderation:player", args=[subject.pk], query={"game": game.id} if game else None
        )
    page = "moderation:tournament" if isinstance(subject, Tournament) else "moderation:club"
    return reverse(page, args=[subject.pk]) if subject else ""
