"""Kills a playing process 1,000 times: scripts/run benchmarks/crash.py"""

import statistics
import tempfile
from pathlib import Path

from benchmarks.report import figure
from tests.drivers.crash import crash

if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=Path.home()) as folder:
        stored = [crash(Path(folder), seed) for seed in range(1000)]
    figure("Kills with no shown move lost and none doubled", len(stored), "", at_least=1000)
    figure("Moves stored before the kill, median", statistics.median(stored), "")
