import sys
import tempfile

from benchmarks import (
    check,
    crowds,
    gogen,
    in_browser,
    limits,
    mending,
    mirrors,
    over_http,
    pictures,
    programs,
    reading,
    services,
    slips,
)
from tests.servers import serving

base = mirrors.run()
with tempfile.TemporaryDirectory() as folder, serving(f"sqlite:///{folder}/db") as (address, _):
    over_http.run(address, base)
    in_browser.run(address, base)
    programs.run(address, base)
gogen.run()
slips.run()
pictures.run(base)
check.run()
crowds.run()
if sys.platform == "linux":
    limits.run()
    mending.run()
    reading.run()
    services.run()
