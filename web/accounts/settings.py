"""What a person can see and change of their own account."""

import math
from typing import Any, cast

from django import forms as django_forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views import View
from django.views.generic import TemplateView

from accounts import changes, selectors
from accounts.models import User
from common.errors import RateLimited
from players import bots
from privacy import erasure
from privacy.export import export_response
from web.accounts import forms
from web.accounts.base import FormPage
from web.once import ShownOnce

TOKENS_PER_PAGE = 25


class OwnPage(LoginRequiredMixin, View):
    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def done(self, message: str, then: str = "accounts:settings") -> HttpResponse:
        messages.success(self.request, message)
        return redirect(then)


class Settings(OwnPage, TemplateView):
    template_name = "accounts/settings.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(
            sends_mail=settings.EMAIL_ENABLED,
            token_count=len(selectors.listed_tokens.paged(self.user.pk)),
            may_become_bot=bots.may_become_bot(self.user),
            **context,
        )


class Password(OwnPage, FormPage):
    template_name = "accounts/password.html"
    form_class = forms.PasswordForm

    def submit(self, **fields: Any) -> HttpResponse:
        changes.change_password(self.request, user=self.user, **fields)
        return self.done("Your password is changed. Other devices and all tokens are signed out.")


class Email(OwnPage, FormPage):
    template_name = "accounts/email.html"
    form_class = forms.EmailForm

    def get_initial(self) -> dict[str, Any]:
        return {"email": self.user.email}

    def submit(self, **fields: Any) -> HttpResponse:
        changes.change_email(self.request, user=self.user, **fields)
        return self.done("Your email is saved." if self.user.email else "Your email is removed.")


class Tokens(OwnPage, FormPage):
    template_name = "accounts/tokens.html"
    form_class = forms.TokenForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        pages = Paginator(selectors.tokens_of(self.user), TOKENS_PER_PAGE)
        tokens = pages.get_page(self.request.GET.get("page"))
        return super().get_context_data(tokens=tokens, **context)

    def submit(self, **fields: Any) -> HttpResponse:
        # No redirect: the token would have to wait for it in a cookie or a session.
        token = changes.add_token(user=self.user, **fields)
        context = self.get_context_data(new_token=token, form=None)
        return ShownOnce(render_to_string(self.template_name, context, self.request))


class Revocation(OwnPage):
    def post(self, request: HttpRequest, public_id: str) -> HttpResponse:
        changes.revoke_token(user=self.user, public_id=public_id)
        return self.done("The token is revoked.", then="accounts:tokens")


class Bot(OwnPage, FormPage):
    template_name = "accounts/bot.html"
    form_class = django_forms.Form

    def submit(self, **fields: Any) -> HttpResponse:
        bots.declare_bot(user=self.user)
        return self.done("This account is now a bot. Give it a token.", then="accounts:tokens")


class Export(OwnPage):
    def get(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return export_response(self.user)
        except RateLimited as refusal:
            minutes = math.ceil(refusal.extra["retry_after"] / 60)
            messages.error(request, f"{refusal.detail} You can download again in {minutes} min.")
            return redirect("accounts:settings")


class Deletion(OwnPage, FormPage):
    template_name = "accounts/deletion.html"

    def get_form_class(self) -> type[django_forms.Form]:
        return django_forms.Form if self.user.is_guest else forms.DeletionForm

    def submit(self, **fields: Any) -> HttpResponse:
        password = fields.get("password", "")
        erasure.delete_own_account(self.request, user=self.user, password=password)
        changes.sign_out(self.request)
        return self.done("Your account is deleted.", then="/")
