"""The real server among many visitors, proxies and a shared counter."""

import resource
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from app.mirrors.grid import random_grid
from app.web.services import services
from tests.samples import DAY_16
from tests.servers import serving, status_of
from tests.throwaway import eventually, frozen, throwaway_redis


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path}/hosting.db"


def connection_to(address):
    return closing(HTTPConnection(urlsplit(address).netloc, timeout=20))


@pytest.mark.parametrize(
    "hard_limit", [256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]], ids=["fixed", "raisable"]
)
@pytest.mark.subprocess
def test_a_class_of_forty_may_each_hold_six_connections_with_256_open_files(url, hard_limit):
    limit = f"resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard_limit}))"
    command = [sys.executable, "-c", f"import resource, app.cli; {limit}; app.cli.main()"]
    with serving(url, command) as (address, _), ExitStack() as held:
        for _ in range(40 * 6):
            connection = held.enter_context(connection_to(address))
            connection.request("GET", "/healthz")
            assert connection.getresponse().read() == b'{"status":"ok"}\n'


# No new Gogen is ready until a file appears.
STALLED = """
import os, sys, time, app.cli
from app.web.gogen import jobs
made = jobs.of_style("classic", "easy", 0)
def generate(style, level):
    while not os.path.exists("go"):
        time.sleep(0.01)
    return made
jobs.of_style = generate
sys.exit(app.cli.main())
"""


@pytest.mark.subprocess
def test_a_class_that_waits_for_new_gogens_holds_up_nobody_and_is_not_refused(url, tmp_path):
    with serving(url, [sys.executable, "-c", STALLED], tmp_path) as (address, _), ExitStack() as held:
        waiting = [held.enter_context(connection_to(address)) for _ in range(40)]
        for connection in waiting:
            connection.request("POST", "/gogen/new?level=easy")
        assert [status_of(address) for _ in range(3)] == [200] * 3
        (tmp_path / "go").touch()
        assert {connection.getresponse().status for connection in waiting} == {303}


@pytest.mark.subprocess
def test_sigterm_lets_requests_finish_and_takes_no_new_ones(url):
    body = random_grid(400, 400, 0.1, 1).text.encode()
    with serving(url) as (address, process), connection_to(address) as idle, connection_to(address) as busy:
        busy.putrequest("POST", "/api/solve")
        busy.putheader("Content-Length", len(body))
        busy.endheaders(body[:100])
        idle.request("GET", "/healthz")
        idle.getresponse().read()
        process.send_signal(signal.SIGTERM)

        def is_refused():
            with socket.socket() as probe:
                return probe.connect_ex((busy.host, busy.port))

        eventually(is_refused)
        busy.send(body[100:])
        assert b'"rows":400' in busy.getresponse().read()
        assert process.wait(30) == 0


@pytest.mark.subprocess
def test_processes_share_redis_and_count_for_themselves_while_it_is_frozen(url):
    def solve(address):
        return status_of(f"{address}/api/solve", DAY_16.encode())

    with throwaway_redis() as (storage, redis), ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        settings = {"rate_limit": "10/hour", "rate_limit_storage": storage}
        one, other = (stack.enter_context(serving(url, **settings))[0] for _ in range(2))
        assert [solve(address) for address in [one, other] * 6] == [200] * 10 + [429] * 2
        with frozen(redis):
            assert set(pool.map(solve, [one] * 8)) == {200}
            assert [solve(one) for _ in range(11)][-1] == 429
            assert solve(other) == 200
        eventually(lambda: solve(other) == 429)


@pytest.mark.parametrize(
    ("hosts", "schemes"),
    [
        ("example.org", "https"),
        ("example.org, inner", "https, http"),
        ("false, example.org, inner", "http, https, http"),
    ],
)
def test_two_proxies_may_set_the_host_once_or_add_to_it(make_app, hosts, schemes):
    client = make_app(trusted_proxies=2).test_client()
    headers = {
        "X-Forwarded-For": "192.0.2.1, 192.0.2.2",
        "X-Forwarded-Host": hosts,
        "X-Forwarded-Proto": schemes,
    }
    link = client.post("/puzzles", data={"text": DAY_16}, headers=headers).location
    assert f'value="https://example.org{link}"' in client.get(link, headers=headers).text


@pytest.mark.parametrize("host", ["grid_light", "my_host.lan:8016", "[::1]:8016"])
def test_any_host_name_gives_whole_links_and_takes_its_own_forms(client, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    link = client.post("/puzzles", data={"text": DAY_16}, headers=headers).location
    assert f'value="http://{host}{link}"' in client.get(link, headers=headers).text


def test_a_host_that_is_no_name_is_refused(client):
    assert client.get("/", headers={"Host": 'a"b/c'}).status_code == 400


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", 429),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", 200),
        ("::ffff:192.0.2.1", "192.0.2.1", 429),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", 200),
    ],
)
def test_an_ipv6_network_is_one_visitor(make_app, first, second, status):
    client = make_app(rate_limit="1/minute").test_client()
    replies = [
        client.post("/api/solve", data=DAY_16, environ_base={"REMOTE_ADDR": address})
        for address in (first, second)
    ]
    assert [reply.status_code for reply in replies] == [200, status]


def test_the_limiter_leaves_retry_after_to_the_lane(make_app):
    app = make_app(rate_limit="100/hour", heavy_queue=0)
    assert "Retry-After" not in app.test_client().post("/api/solve", data=DAY_16).headers
    with app.test_request_context(), ThreadPoolExecutor(1) as pool:
        services(app).lane.enter()
        reply = pool.submit(
            app.test_client().post, "/api/solve", data=random_grid(400, 400, 0.1, 1).text
        ).result()
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "5")


def test_the_starts_layer_counts_only_when_it_has_to_be_worked_out(make_app, link_to):
    links = [link_to(text) for text in (DAY_16, "..\n..")]
    client = make_app(rate_limit="1/hour").test_client()
    assert {client.get(f"{links[0]}?layer=starts&start=top-{n}").status_code for n in range(1, 9)} == {200}
    assert [client.get(links[1] + query).status_code for query in ("?layer=starts", "")] == [429, 200]
