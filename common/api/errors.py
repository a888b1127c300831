"""Every failure of the API is `{"code": ..., "detail": ...}`."""

import logging
from collections.abc import Iterator
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions as drf_errors
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error

from common import errors

logger = logging.getLogger(__name__)


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, drf_errors.MethodNotAllowed):
        return Response(errors.Invalid(_words(error.detail)).as_dict(), error.status_code)
    if (refusal := _as_refusal(error)) is None:
        return None
    return Response(refusal.as_dict(), refusal.status, headers=refusal.headers)


@csrf_exempt
def no_such_endpoint(request: HttpRequest) -> JsonResponse:
    return refusal_as_json(errors.NotFound("There is no such endpoint. /api/docs/ lists them."))


def refusal_as_json(refusal: errors.Refusal) -> JsonResponse:
    return JsonResponse(refusal.as_dict(), status=refusal.status, headers=refusal.headers)


def _as_refusal(error: Exception) -> errors.Refusal | None:
    match error:
        case errors.Refusal():
            return error
        case drf_errors.ValidationError():
            problems = as_serializer_error(error)
            return errors.Invalid.of({field: _words(each) for field, each in problems.items()})
        case drf_errors.UnsupportedMediaType():
            return errors.Invalid("Send JSON, with the header Content-Type: application/json.")
        case drf_errors.NotAuthenticated():
            return errors.Unauthenticated("Sign in, or send Authorization: Bearer TOKEN.")
        case drf_errors.AuthenticationFailed():
            return errors.Unauthenticated(_words(error.detail))
        case drf_errors.PermissionDenied():
            return errors.Forbidden(_words(error.detail))
        case drf_errors.NotFound() | Http404():
            return errors.NotFound(str(error) or "Not found.")
        case drf_errors.APIException():
            return errors.Invalid(_words(error.detail))
        case OperationalError() | InterfaceError():
            logger.error("The database failed: %s", error)
            return errors.Unavailable()
    return None


def _words(detail: Any) -> str:
    return " ".join(_messages(detail))


def _messages(detail: Any) -> Iterator[str]:
    if isinstance(detail, dict | list):
        for part in detail.values() if isinstance(detail, dict) else detail:
            yield from _messages(part)
    else:
        yield detail[:]  # A plain `str`, from DRF's subclass.
