from http import HTTPStatus
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from common.api.validation import validated
from fairplay import notices, selectors, shapes
from fairplay.models import Notice


class ReadingSerializer(serializers.Serializer[Any]):
    through = serializers.IntegerField(min_value=0, help_text="The id of the latest that you read.")


class Notices(GenericAPIView[Notice]):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=shapes.Notices)
    def get(self, request: Request) -> Response:
        """What staff have done that concerns you, the latest first."""
        page = self.paginate_queryset(selectors.notices_of(caller(request))) or []
        return self.get_paginated_response([shapes.show_notice(each) for each in page])

    @extend_schema(request=ReadingSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Mark notices as read."""
        notices.mark_read(player=caller(request), **validated(ReadingSerializer, request.data))
        return Response(status=HTTPStatus.NO_CONTENT)
