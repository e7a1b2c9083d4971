"""What the benchmarks share: timing, and a line for each figure beside its target."""

import statistics
import time


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_seconds(work, runs=5):
    return statistics.median(seconds(work) for _run in range(runs))


def percentile(values, percent):
    return sorted(values)[min(len(values) - 1, len(values) * percent // 100)]


def figure(name, value, unit, *, at_most=None, at_least=None):
    verdict = ""
    if at_most is not None:
        verdict = f"{'met' if value <= at_most else 'MISSED'}: at most {at_most:,.2f}"
    if at_least is not None:
        verdict = f"{'met' if value >= at_least else 'MISSED'}: at least {at_least:,.2f}"
    print(f"{name:<58}{value:>14,.2f} {unit:<9}{verdict}", flush=True)
