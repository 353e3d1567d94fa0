"""`make bench`: every benchmark, each in a process of its own. See docs/performance.md.

Each exits with 1 if it misses a target, and then so does this, after running the rest.
"""

import subprocess
import sys

QUICK = [["tables", "cost"]]
EVERYTHING = [
    ["tables"],
    ["overload"],
    ["disturbances"],
    ["charts"],
    ["results"],
    ["tournament"],
    ["clubs"],
    ["simulator"],
    ["solver"],
    ["agents"],
    ["rating"],
    ["scale"],
    ["audit"],
]

if __name__ == "__main__":
    runs = QUICK if "--quick" in sys.argv else EVERYTHING
    failures = [
        name
        for name, *parts in runs
        if subprocess.call([sys.executable, "-m", f"tests.bench.{name}", *parts])
    ]
    sys.exit(1 if failures else 0)
