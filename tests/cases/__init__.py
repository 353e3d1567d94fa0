import json
from pathlib import Path

CASES = Path(__file__).parent


def read_cases(name):
    return [json.loads(line) for line in (CASES / name).read_text().splitlines()]
