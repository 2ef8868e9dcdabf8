"""The API's URLconf, which only `gateway` uses."""

from importlib import import_module

from django.urls import path
from django.views.generic import RedirectView

from competitions.api.v1 import describing
from competitions.api.v1.routing import api

# Importing a module adds its routes. The reference lists them in this order.
for _subject in ("pupils", "results", "tournaments", "contests", "roster"):
    import_module(f"competitions.api.v1.{_subject}")

_SWAGGER = {"swagger-ui-bundle.js": "text/javascript", "swagger-ui.css": "text/css"}

urlpatterns = [
    path("api/v1/", RedirectView.as_view(url="/api/v1/docs", http_method_names=["get", "head"])),
    path("api/v1/openapi.json", describing.document),
    path("api/v1/docs", describing.reference),
    *(
        path(f"api/v1/docs/{name}", describing.swagger_file, {"name": name, "kind": kind})
        for name, kind in _SWAGGER.items()
    ),
    path("api/v1/", api.urls),
]
