"""The ASGI application: pages, and the lesson sockets."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from oyclass.middleware import limit_body

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oyclass.settings")
pages = get_asgi_application()

from competitions.live.routing import sockets  # noqa: E402 (it needs the models loaded)

application = ProtocolTypeRouter({"http": limit_body(pages), "websocket": sockets})
