"""The Flask app: thin blueprints over the puzzle packages and the store.

`intake` reads what a form sent, `links` stores it and finds it again, and `serving/` queues costly work.
`mirrors/` and `gogen/` hold each puzzle's pages. The other modules serve both puzzles.
"""

from importlib import import_module

from flask import Flask, Response, request
from flask_compress import Compress
from jinja2 import StrictUndefined

from app.files import TEMPLATES
from app.kinds import KINDS
from app.picture_reader import can_read_pictures, why_only_text
from app.settings import Settings, size_in_words
from app.text import counted, listed
from app.web import api, assets, backup, errors, guards, handouts, home, links, offline, partial, services


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.from_environment()
    app = Flask(__name__, template_folder=TEMPLATES, static_folder=None)
    app.config.update(
        DEBUG=False,
        COMPRESS_LEVEL=4,
        COMPRESS_REGISTER=False,
        MAX_CONTENT_LENGTH=settings.max_request_bytes,
        MAX_FORM_MEMORY_SIZE=settings.max_request_bytes,
    )
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(counted=counted, listed=listed, size=size_in_words, thousands="{:,}".format)
    app.jinja_env.globals.update(
        KINDS=KINDS, settings=settings, can_read_pictures=can_read_pictures, why_only_text=why_only_text
    )
    app.url_map.converters.update(id=links.IdConverter, kind=links.KindConverter)

    _compress_replies(app)
    guards.install(app, settings)
    services.install(app, settings)
    puzzle_pages = [import_module(kind.web_module) for kind in KINDS.values() if kind.web_module]
    for module in (assets, errors, partial, links, home, handouts, offline, backup, *puzzle_pages, api):
        app.register_blueprint(module.blueprint)
    return app


def _compress_replies(app: Flask) -> None:
    compressor = Compress(app)
    compressor.compress_mimetypes_set.update({"application/octet-stream", "text/csv"})

    @app.after_request
    def compress(response: Response) -> Response:
        """Skip static files, because their view compresses each of them once and keeps the result."""
        return response if request.endpoint == "assets.static" else compressor.after_request(response)
