from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView
from django.views.generic.base import ContextMixin

from common.errors import Invalid

PAGE_METHODS = ["get", "head", "post"]  # Django's form views take PUT too.


class KnowsOfMail(ContextMixin):
    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.EMAIL_ENABLED, **context)


@method_decorator(sensitive_post_parameters(), name="dispatch")
class ServiceForm(KnowsOfMail, FormView[forms.Form]):
    """Hands what was typed to a service, and shows the service's objections in the form."""

    http_method_names = PAGE_METHODS

    def submit(self, **fields: Any) -> HttpResponse:
        raise NotImplementedError

    def form_valid(self, form: forms.Form) -> HttpResponse:
        try:
            return self.submit(**form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error)
        except Invalid as refusal:
            form.add_error(None, " ".join(refusal.extra["fields"].values()))
        return self.form_invalid(form)
