"""The files of docs/deploy/, as written but for the paths and addresses that a test must move."""

from pathlib import Path

DEPLOY = Path(__file__).parents[2] / "docs/deploy"


def shipped(name, moves):
    text = (DEPLOY / name).read_text()
    for old, new in moves.items():
        text = text.replace(old, str(new))
    return text
