"""`make bench`: every benchmark, each in a process of its own. See docs/performance.md."""

import subprocess
import sys

QUICK = [["tests.bench.tables", "cost"]]
EVERYTHING = [["tests.bench.tables"], ["tests.bench.solver"], ["tests.bench.scale"]]

if __name__ == "__main__":
    runs = QUICK if "--quick" in sys.argv else EVERYTHING
    sys.exit(max(subprocess.call([sys.executable, "-m", *run]) for run in runs))
