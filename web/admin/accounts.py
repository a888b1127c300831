from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from accounts.credentials import announce_revocation
from accounts.models import User


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    """Staff can suspend an account. Its password and email, the ways into it, are not here."""

    list_display = ["username", "is_guest", "is_bot", "is_staff", "is_active", "joined_at"]
    list_filter = ["is_guest", "is_bot", "is_staff", "is_active"]
    search_fields = ["username"]
    ordering = ["-id"]
    show_full_result_count = False
    fields = ["username", "is_guest", "is_bot", "joined_at", "is_active", "is_staff", "groups"]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fixed = ["username", "is_guest", "is_bot", "joined_at"]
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
        obj.save(update_fields=[name for name in form.changed_data if name != "groups"])
        announce_revocation(obj.pk)
