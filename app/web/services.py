"""The settings, store, cache and lanes that all of an app's requests share."""

from dataclasses import dataclass

from flask import Flask, current_app

from app.cache import Cache
from app.settings import Settings
from app.store import Store, open_store
from app.web.serving.allowances import Allowances
from app.web.serving.lane import HeavyLane, Lane


@dataclass(frozen=True)
class Services:
    settings: Settings
    store: Store
    cache: Cache
    allowances: Allowances
    lane: HeavyLane
    slow_lane: Lane
    export_lane: Lane
    picture_lane: Lane

    @property
    def lanes(self) -> tuple[Lane, ...]:
        return self.lane, self.slow_lane, self.export_lane, self.picture_lane


def install(app: Flask, settings: Settings) -> None:
    lane = HeavyLane(settings.heavy_queue)
    app.teardown_request(lane.leave)
    app.extensions["gridlight"] = Services(
        settings,
        open_store(settings),
        Cache(settings.cache_bytes),
        Allowances(settings),
        lane,
        Lane(settings.slow_queue, "other people's puzzles"),
        Lane(settings.slow_queue, "other people's exports"),
        Lane(settings.picture_queue, "other people's pictures"),
    )


def services(app: Flask | None = None) -> Services:
    found: Services = (app or current_app).extensions["gridlight"]
    return found
