from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from common.errors import Invalid
from web.refusals import show_in_form

PAGE_METHODS = ["get", "head", "post"]  # Django's form views take PUT too.


@method_decorator(sensitive_post_parameters(), name="dispatch")
class FormPage(FormView[forms.Form]):
    """Hands what was typed to a service, and shows the service's objections in the form."""

    http_method_names = PAGE_METHODS

    def submit(self, **fields: Any) -> HttpResponse:
        raise NotImplementedError

    def form_valid(self, form: forms.Form) -> HttpResponse:
        try:
            return self.submit(**form.cleaned_data)
        except Invalid as refusal:
            show_in_form(form, refusal)
        return self.form_invalid(form)
