import gzip
import re

import pytest

from tests.samples import DAY_16, FULL_SIZE, GOGEN, PARTIAL


def test_a_click_is_compressed_and_small(client, link_to):
    reply = client.get(link_to(FULL_SIZE), headers=PARTIAL | {"Accept-Encoding": "gzip"})
    assert b'id="energized">6961<' in gzip.decompress(reply.data)
    assert len(reply.data) < 30_000


def test_an_asset_is_compressed_once_whatever_is_accepted(client, monkeypatch):
    url = "/static/any/vendor/htmx.min.js"
    plain, packed = client.get(url), client.get(url, headers={"Accept-Encoding": "gzip, br, zstd"})
    assert (gzip.decompress(packed.data), packed.headers["Vary"]) == (plain.data, "Accept-Encoding")
    monkeypatch.delattr("gzip.compress")
    assert client.get(f"{url}?again", headers={"Accept-Encoding": "gzip"}).data == packed.data
    for accepted in ("br", "zstd", "deflate", "gzip;q=0"):
        assert client.get(url, headers={"Accept-Encoding": accepted}).data == plain.data


def test_assets_are_kept_for_good_under_an_address_that_an_upgrade_changes(client, monkeypatch):
    def stylesheet():
        return re.search(r'"(/static/\S+\.css)"', client.get("/").text)[1]

    old = stylesheet()
    reply = client.get(old, headers={"Accept-Encoding": "gzip"})
    assert (reply.cache_control.immutable, reply.content_encoding) == (True, "gzip")
    monkeypatch.setattr("app.web.assets.release", lambda: "newer")
    assert stylesheet() != old
    assert not client.get(old).cache_control.immutable


@pytest.mark.parametrize(
    ("text", "ending"), [(DAY_16, ".png"), (DAY_16, ".svg"), (DAY_16, "/beam.bin"), (GOGEN, ".png")]
)
def test_a_picture_is_sent_again_only_after_an_upgrade(client, link_to, monkeypatch, text, ending):
    url = link_to(text) + ending
    held = {"If-None-Match": client.get(url, headers={"Accept-Encoding": "gzip"}).headers["ETag"]}
    assert client.get(url, headers=held).status_code == 304
    monkeypatch.setattr("app.web.assets.release", lambda: "newer")
    assert client.get(url, headers=held).status_code == 200
