import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from operations.serving.body_limit import BodyLimit

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

pages = get_asgi_application()

from live.routing import sockets  # noqa: E402  It needs the models, which are now loaded.

application = ProtocolTypeRouter({"http": BodyLimit(pages), "websocket": sockets})
