from importlib.util import find_spec

# Where numba has no build, only the test of what the simulator then says can run.
NEED_NUMBA = [
    "test_kernel.py",
    "test_results.py",
    "test_command.py",
    "test_trips.py",
    "test_boxes.py",
    "test_formulas.py",
]
collect_ignore = [] if find_spec("numba") else NEED_NUMBA
