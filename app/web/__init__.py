"""The Flask app: thin blueprints over the puzzle packages and the store."""

from importlib import import_module

from flask import Flask
from flask_compress import Compress
from jinja2 import StrictUndefined

from app.files import TEMPLATES
from app.kinds import KINDS
from app.pictures.formats import HOW_TO_ADD, can_read_pictures
from app.settings import Settings, size_in_words
from app.text import counted, listed
from app.web import api, assets, errors, guards, home, in_place, links, services, thumbnails


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.from_environment()
    app = Flask(__name__, template_folder=TEMPLATES, static_folder=None)
    app.config.update(
        DEBUG=False,
        COMPRESS_LEVEL=4,
        MAX_CONTENT_LENGTH=settings.max_request_bytes,
        MAX_FORM_MEMORY_SIZE=settings.max_request_bytes,
    )
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(counted=counted, listed=listed, size=size_in_words, thousands="{:,}".format)
    app.jinja_env.globals.update(
        settings=settings, can_read_pictures=can_read_pictures, how_to_add=HOW_TO_ADD
    )
    app.url_map.converters.update(id=links.IdConverter, kind=links.KindConverter)

    Compress(app).compress_mimetypes_set.update({"application/octet-stream", "text/csv"})
    guards.install(app, settings)
    services.install(app, settings)
    of_kinds = [import_module(kind.web_module) for kind in KINDS.values() if kind.web_module]
    for module in (assets, errors, in_place, links, home, thumbnails, *of_kinds, api):
        app.register_blueprint(module.blueprint)
    return app
