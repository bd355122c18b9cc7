"""What one app's requests share."""

from dataclasses import dataclass

from flask import Flask, current_app

from app.cache import Cache
from app.settings import Settings
from app.store import Store, open_store
from app.web.serving.lane import HeavyLane, Lane


@dataclass(frozen=True)
class Services:
    settings: Settings
    store: Store
    cache: Cache
    lane: HeavyLane
    slow_lane: Lane
    picture_lane: Lane


def install(app: Flask, settings: Settings) -> None:
    lane = HeavyLane(settings.heavy_queue)
    app.teardown_request(lane.leave)
    app.extensions["gridlight"] = Services(
        settings,
        open_store(settings),
        Cache(settings.cache_bytes),
        lane,
        Lane(settings.slow_queue, "other people's puzzles"),
        Lane(settings.picture_queue, "other people's pictures"),
    )


def services(app: Flask | None = None) -> Services:
    found: Services = (app or current_app).extensions["gridlight"]
    return found
