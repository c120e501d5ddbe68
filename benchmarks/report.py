"""Timing, and printing the results as Markdown."""

import statistics
import time


def median_ms(work, inputs):
    times = []
    for each in inputs:
        start = time.perf_counter()
        work(each)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def table(columns, rows):
    def cell(value):
        return value if isinstance(value, str) else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

    for row in [columns, ["---"] * len(columns), *rows]:
        print(f"| {' | '.join(map(cell, row))} |")
    print()
