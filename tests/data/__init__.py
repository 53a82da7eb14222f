import json
from pathlib import Path

DATA = Path(__file__).parent


def records(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]
