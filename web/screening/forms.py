from typing import Any

from django import forms

from games.models import Game
from tournaments.models import MAX_REASON_LENGTH
from web.tournaments.words import shown_name


class DismissalForm(forms.Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)
    reason = forms.CharField(
        max_length=MAX_REASON_LENGTH,
        initial="The evidence is not enough.",
        help_text="Only staff see it.",
    )


class RulingForm(forms.Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)
    games = forms.MultipleChoiceField(
        label="Disqualify in", widget=forms.CheckboxSelectMultiple, required=False
    )
    exclude = forms.BooleanField(
        label="Also take the account out of ratings and leaderboards", required=False
    )
    reason = forms.CharField(
        max_length=MAX_REASON_LENGTH,
        initial="Broke the rules of fair play.",
        help_text="It is public, and the player is told.",
    )

    def __init__(self, *args: Any, games: list[Game], **options: Any) -> None:
        super().__init__(*args, **options)
        field = self.fields["games"]
        assert isinstance(field, forms.MultipleChoiceField)
        field.choices = [(game.id, shown_name(game.deal.tournament)) for game in games]
        field.initial = [game.id for game in games]
