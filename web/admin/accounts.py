from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from accounts.models import User
from fairplay import players
from fairplay.staff import is_staff, require_staff
from tournaments.models import MAX_REASON_LENGTH

NO_REASON = "Staff gave none."


class UserForm(forms.ModelForm[User]):
    reason = forms.CharField(
        required=False,
        max_length=MAX_REASON_LENGTH,
        help_text="For a change of “Is active”. It is logged, and the person is told.",
    )


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    """Staff can suspend an account. Its password and email, the ways into it, are not here."""

    list_display = ["username", "is_guest", "is_bot", "is_staff", "is_active", "joined_at"]
    list_filter = ["is_guest", "is_bot", "is_staff", "is_active"]
    search_fields = ["username"]
    ordering = ["-id"]
    show_full_result_count = False
    form = UserForm
    fields = ["username", "is_guest", "is_bot", "joined_at", "is_staff", "groups", "is_active"]

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        may_suspend = is_staff(request.user) and self.has_change_permission(request, obj)
        return [*self.fields, "reason"] if may_suspend else self.fields

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fixed = ["username", "is_guest", "is_bot", "joined_at"]
        if not is_staff(request.user):
            fixed.append("is_active")
        grants_rights = isinstance(request.user, User) and request.user.is_superuser
        return fixed if grants_rights else [*fixed, "is_staff", "groups"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets a URL filter by any column, which would spell out a hash or an email.
        return lookup.removesuffix("__exact") in self.list_filter

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if "is_active" in form.changed_data:
            measure = players.unsuspend if obj.is_active else players.suspend
            reason = form.cleaned_data["reason"] or NO_REASON
            measure(obj, staff=require_staff(request.user), reason=reason)
        if "is_staff" in form.changed_data:
            obj.save(update_fields=["is_staff"])
