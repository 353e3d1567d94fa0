"""Printing a figure beside its target, and running the parts of a benchmark."""

import asyncio
import resource
import sys
from statistics import quantiles


def judged(figure, target, is_met):
    print(f"{figure} (target {target}: {'met' if is_met else 'MISSED'})")
    return is_met


def p99(latencies):
    """The 99th percentile, in milliseconds."""
    return quantiles(latencies, n=100, method="inclusive")[-1] * 1000


def run_parts(*parts):
    """Run the parts named on the command line, or all. Exit with 1 if one misses its target."""
    sys.stdout.reconfigure(line_buffering=True)
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    by_name = {part.__name__: part for part in parts}
    results = [asyncio.run(by_name[name]()) for name in sys.argv[1:] or by_name]
    sys.exit(0 if all(results) else 1)
