import unicodedata
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils import timezone
from knox.models import AbstractAuthToken

from accounts import names


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(name_key=names.name_key(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: object) -> "User":
        user = self.model(**fields)
        user.set_username(username)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, username: str, password: str | None = None) -> "User":
        return self.create_user(username, password, is_staff=True, is_superuser=True)


class User(AbstractBaseUser, PermissionsMixin):
    username = models.CharField(max_length=names.MAX_LENGTH, unique=True)
    name_key = models.CharField(max_length=4 * names.MAX_LENGTH, unique=True, editable=False)
    email = models.EmailField(blank=True, help_text="Used only to reset the password.")
    is_guest = models.BooleanField(default=False)
    is_bot = models.BooleanField(default=False, help_text="Fixed once the account has a game.")
    is_staff = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True, help_text="If not, it cannot sign in or play.")
    joined_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        indexes = [
            models.Index(Lower("email"), name="user_by_email"),
            models.Index(
                fields=["joined_at"], condition=Q(is_guest=True, is_active=True), name="user_guests"
            ),
        ]

    def set_username(self, username: str) -> None:
        self.username = self.normalize_username(username)
        self.name_key = names.name_key(username)

    # Keyboards differ in how they encode an accent; the password is the same.
    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and unicodedata.normalize("NFKC", raw_password))

    def check_password(self, raw_password: str) -> bool:
        return super().check_password(unicodedata.normalize("NFKC", raw_password))


class Token(AbstractAuthToken):  # type: ignore[misc]
    """Only its hash and its first characters are stored."""

    ID_LENGTH = 16
    MAX_NAME_LENGTH = 50

    user: "models.ForeignKey[User, User]" = models.ForeignKey(
        User, models.CASCADE, related_name="+"
    )
    name: "models.CharField[str, str]" = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)

    def __str__(self) -> str:
        return self.public_id

    @property
    def public_id(self) -> str:
        """Names it in a URL, and tells nothing of the token."""
        return str(self.digest[: self.ID_LENGTH])
