from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import path, re_path

from live.consumer import LiveConsumer


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


# Channels routes with Django's `path`, whose type hints know only of views.
_live: Any = LiveConsumer.as_asgi()
_other: Any = NoSuchSocket.as_asgi()
sockets = URLRouter([path("ws/", _live), path("embed/ws/", _live), re_path("", _other)])
