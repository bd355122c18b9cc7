import sys
import tempfile

from benchmarks import gogen, in_browser, limits, mirrors, over_http
from benchmarks.measure import baseline, report
from tests.servers import serving

base = baseline()
report("Baseline: one plain search per start, 110×110", f"{base:.2f} s")
mirrors.run(base)
with tempfile.TemporaryDirectory() as folder, serving(f"sqlite:///{folder}/db") as (address, _):
    over_http.run(address, base)
    in_browser.run(address, base)
gogen.run()
if sys.platform == "linux":
    limits.run()
