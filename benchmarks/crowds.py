"""Many people at once, on the real server: a class that asks for new Gogens, and visitors beside photos."""

import random
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

from app.gogen.setting.generate import LEVELS, generate
from app.mirrors.grid import SIDES
from benchmarks.measure import fresh_texts, report, seconds
from tests.gogen.drawn import picture
from tests.gogen.puzzles import random_gogen
from tests.samples import GOGEN
from tests.servers import post_puzzle, serving, status_of

PEOPLE, PHOTOGRAPHERS, SECONDS = 30, 5, 60
PAUSE_SECONDS = 1, 5  # between one visitor's actions


def beside(work, address, people):
    """Each person is a function that returns the statuses that they got, by action."""
    with ThreadPoolExecutor(len(people)) as pool:
        began, waits = time.perf_counter(), []
        busy = [pool.submit(person) for person in people]
        while not all(future.done() for future in busy):
            waits.append(seconds(status_of, address))
            time.sleep(0.1)
    replies = [reply for future in busy for reply in future.result()]
    refused = sum(status == 503 for _, status in replies)
    assert {status for _, status in replies} <= {200, 503}, Counter(replies)
    result = f"{refused} of {len(replies)} refused, home {max(waits):.2f} s"
    report(work, result, "none, 1 s", not refused and max(waits) < 1)
    report("", f"{dict(Counter(action for action, _ in replies))} in {time.perf_counter() - began:.0f} s")


def at_once(work, address, requests):
    beside(work, address, [lambda request=request: [("sent", status_of(*request))] for request in requests])


def new_gogen(address, level):
    return f"{address}/gogen/new", urlencode({"level": level}).encode()


def mixed_load(address):
    photos = [picture(generate("easy", seed), 2 * seed).data for seed in range(PHOTOGRAPHERS)]
    gogen, end = address + post_puzzle(address, GOGEN), time.perf_counter() + SECONDS

    def visitor(text):
        chance, link = random.Random(text), address + post_puzzle(address, text)
        actions = {
            "click": lambda: [f"{link}?start={chance.choice(SIDES)}-{chance.randint(1, 110)}"],
            "hint": lambda: [f"{gogen}/play?hint=1"],
            "Check": lambda: [f"{link}?answer={chance.randint(5000, 9000)}"],
            "GIF": lambda: [f"{link}.gif"],
            "new": lambda: new_gogen(address, chance.choice(LEVELS)),
        }
        replies = []
        while time.sleep(chance.uniform(*PAUSE_SECONDS)) or time.perf_counter() < end:
            (action,) = chance.choices(list(actions), [70, 18, 5, 4, 3])
            replies.append((action, status_of(*actions[action]())))
        return replies

    def photographer(photo):
        replies = []
        while time.perf_counter() < end:
            replies.append(("photo", status_of(f"{address}/api/solve", photo)))
        return replies

    people = [lambda text=text: visitor(text) for text in fresh_texts(PEOPLE)]
    people += [lambda photo=photo: photographer(photo) for photo in photos]
    beside(f"{PEOPLE} visitors and {PHOTOGRAPHERS} sending photos, for {SECONDS} s", address, people)


def run():
    with tempfile.TemporaryDirectory() as folder, serving(f"sqlite:///{folder}/db") as (address, _):
        status_of(address)
        crowd = range(1, PEOPLE + 1)
        at_once(f"{PEOPLE} new Gogens at once", address, [new_gogen(address, LEVELS[n % 3]) for n in crowd])
        days = [[f"{address}/gogen/day?date=2026-01-{n:02}"] for n in crowd]
        at_once(f"{PEOPLE} past days at once", address, days)
        links = [post_puzzle(address, random_gogen(n, clues=20, givens=3).text) for n in crowd]
        at_once(
            f"{PEOPLE} hard walk-throughs at once", address, [[f"{address}{link}?step=1"] for link in links]
        )
        mixed_load(address)


if __name__ == "__main__":
    run()
