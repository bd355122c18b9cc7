"""The real server, on loopback."""

import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

from app.mirrors.grid import SIDES
from benchmarks.measure import fresh_texts, median_seconds, report, report_ratio, solve
from tests.samples import PARTIAL
from tests.servers import post_puzzle

CLIENTS, LOAD_SECONDS = 16, 20
COMPRESSED = {"Accept-Encoding": "gzip"}  # the weakest that any browser asks for


def connect(address):
    return closing(HTTPConnection(address.removeprefix("http://"), timeout=30))


def send(connection, path, body=None, **headers):
    connection.request("POST" if body else "GET", path, body, COMPRESSED | headers)
    reply = connection.getresponse()
    data = reply.read()
    if reply.status != 200:
        raise OSError(f"{path} answered {reply.status}")
    return data


def best_start_links(address, many):
    """The best start energizes the most, so its picture is the largest."""
    for text in fresh_texts(many):
        yield f"{post_puzzle(address, text)}?start={solve(text).best[0]}"


def run(address, base):
    with connect(address) as connection:
        took = median_seconds(lambda text: send(connection, "/api/solve", text.encode()), fresh_texts(200))
        report_ratio("POST /api/solve, over HTTP", took, base, 300)
        links = list(best_start_links(address, 60))
        took = median_seconds(lambda link: send(connection, link), links)
        report_ratio("The whole page for a new start, over HTTP", took, base, 80)
        largest = max(len(send(connection, link, **PARTIAL)) for link in links)
        report(
            "Bytes on the wire for a click, with gzip",
            f"at most {largest / 1000:.1f} kB",
            "30 kB",
            largest < 30_000,
        )
    under_load(address)


def under_load(address):
    links = [post_puzzle(address, text) for text in fresh_texts(CLIENTS)]
    end = time.perf_counter() + LOAD_SECONDS

    def click(link):
        chance, times, errors = random.Random(link), [], 0
        with connect(address) as connection:
            while (began := time.perf_counter()) < end:
                try:
                    send(
                        connection, f"{link}?start={chance.choice(SIDES)}-{chance.randint(1, 110)}", **PARTIAL
                    )
                    times.append(time.perf_counter() - began)
                except OSError:
                    errors += 1
                    connection.close()
        return times, errors

    with ThreadPoolExecutor(CLIENTS) as pool:
        results = list(pool.map(click, links))
    times, errors = [took for each, _ in results for took in each], sum(errors for _, errors in results)
    slow = statistics.quantiles(times, n=100)[-1]
    result = f"{len(times) / LOAD_SECONDS:.0f}/s, p99 {slow * 1000:.0f} ms, {errors} errors"
    report(f"{CLIENTS} clients clicking for {LOAD_SECONDS} s", result, "no errors", not errors)
