"""Speed, as ratios to plain code measured in the same run: uv run python -m benchmarks"""
