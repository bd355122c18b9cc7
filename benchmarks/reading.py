"""Costly texts, each on a fresh server: time and peak memory. They may be answered or refused."""

import tempfile
from urllib.error import HTTPError
from urllib.request import Request

from benchmarks.costly_texts import API, CHECK, FORM, TEXTS
from benchmarks.limits import peak_megabytes
from benchmarks.measure import report, seconds
from tests.servers import DIRECT, post_puzzle, serving


def send(address, route, text):
    request = Request(address + route, text.encode())
    if route != API:
        field = {FORM: "words", CHECK: "output"}.get(route, "text")
        body = f'--B\r\nContent-Disposition: form-data; name="{field}"\r\n\r\n{text}\r\n--B--\r\n'
        request = Request(address + route, body.encode(), {"Content-Type": "multipart/form-data; boundary=B"})
    try:
        DIRECT.open(request, timeout=60).close()
    except HTTPError as refusal:
        if refusal.code != 422:
            raise


def run():
    for name, (route, text) in TEXTS.items():
        with tempfile.TemporaryDirectory() as folder, serving(f"sqlite:///{folder}/db") as (address, process):
            link = address + post_puzzle(address, "..\n..")
            took = seconds(send, link if route == CHECK else address, route, text)
            peak = peak_megabytes(process)
        report(f"Text: {name}", f"{took:.2f} s, {peak:.0f} MB", "1 s, 300 MB", took < 1 and peak < 300)
