import re
from pathlib import Path

from packaging.version import Version

from trekant import __version__, environment
from trekant.pages.facts import LADDER

ROOT = Path(__file__).parents[1]


def test_the_pages_show_the_measured_ladder():
    rows = re.findall(r"\| (\w+) against (\w+) \| ([\d.]+)%", (ROOT / "docs/bots.md").read_text())
    assert [(a, b, int(float(percent) + 0.5)) for a, b, percent in rows] == LADDER


def test_every_setting_is_documented():
    source = "".join(path.read_text() for path in (ROOT / "trekant").glob("*.py"))
    read = set(re.findall(r'\("(TREKANT_\w+|DATABASE_URL|PORT)"', source))
    table = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/deployment.md").read_text(), re.M)
    assert set(table) == read == set(environment.NAMES)


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.M)
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_links_between_the_docs_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            assert not anchor or anchor in anchors_in(target), (page.name, file, anchor)


def test_the_version_is_not_a_released_one():
    """pip installs nothing from a wheel or a git URL whose version it has already."""
    headings = re.findall(r"^## Release .*", (ROOT / "CHANGELOG.md").read_text(), re.M)
    released = [re.fullmatch(r".* \(version ([\d.]+), commit \w{7}\)", each) for each in headings]
    assert len(released) >= 3
    assert all(Version(__version__) > Version(each[1]) for each in released)


def test_every_file_that_the_docs_or_a_comment_names_exists():
    folders = ("daily", "docs", "games", "static", "stats", "templates", "tests", "trekant")
    path = re.compile(
        rf"(?<![\w/.-])(?:{'|'.join(folders)})/[\w/-]+\.(?:py|js|css|html|md|jsonl)\b"
    )
    kinds = (".py", ".js", ".css", ".md")
    files = [f for name in folders for f in (ROOT / name).rglob("*") if f.suffix in kinds]
    files = [f for f in files if not {"migrations", "tests"} & set(f.relative_to(ROOT).parts)]
    named = {each for file in files for each in path.findall(file.read_text("utf-8"))}
    places = (ROOT, ROOT / "templates", ROOT / "static")
    assert len(named) > 40
    assert [each for each in named if not any((place / each).exists() for place in places)] == []
