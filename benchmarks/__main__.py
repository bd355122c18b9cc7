from app.mirrors.grid import Grid
from app.mirrors.scan import scan
from benchmarks.measure import baseline, fresh_texts, median_seconds, report, report_ratio

base = baseline()
report("Baseline: one plain search per start, 110×110", f"{base:.2f} s")
report_ratio(
    "All 440 starts, in process", median_seconds(lambda text: scan(Grid(text)), fresh_texts(300)), base, 1000
)
