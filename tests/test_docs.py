"""Every whole file that the manual shows is a game that checks cleanly and passes its examples."""

import re
import textwrap

import pytest
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SAMPLE = re.compile(r"^( *)```ngl\b[^\n]*\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
TABLE = re.compile(r"^```[ct]sv\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


def samples():
    for page in PAGES:
        for found in SAMPLE.finditer(text_of(page)):
            line = found.string.count("\n", 0, found.start()) + 1
            yield pytest.param(page, found.start(), id=f"{page.name}:{line}")


def file_name(block):
    """The file that the words before a block tell the reader to save it as."""
    before = block.string[: block.start()].rpartition("```")[2]
    names = re.findall(r"`([\w-]+\.(?:ngl|csv|tsv))`", before)
    kind = (".ngl",) if block.re is SAMPLE else (".csv", ".tsv")
    return next((name for name in reversed(names) if name.endswith(kind)), None)


@pytest.mark.parametrize(("page", "start"), list(samples()))
def test_sample(cli, tmp_path, monkeypatch, page, start):
    """A sample may bring in the page's tables and its earlier samples, by the names given there."""
    monkeypatch.chdir(tmp_path)
    text = text_of(page)
    *earlier, sample = (found for found in SAMPLE.finditer(text) if found.start() <= start)
    for block in [*TABLE.finditer(text), *earlier]:
        if name := file_name(block):
            (tmp_path / name).write_text(textwrap.dedent(block[block.lastindex]), encoding="utf-8")
    (tmp_path / "sample.ngl").write_text(textwrap.dedent(sample[2]), encoding="utf-8")

    checked = cli("check", "sample.ngl", "--games", 1)
    # A sample of a variant shows one change, and not the new prose that would go with it.
    said = set(re.findall(r"^(?:warning|error)\[(.*?)\]", checked.err, re.MULTILINE))
    assert (checked.code, said - {"stale-prose"}) == (0, set())
    tested = cli("test", "sample.ngl")
    assert (tested.code, tested.err) == (0, "")


def headings(page):
    prose = re.sub(r"^```.*?^```", "", text_of(page), flags=re.MULTILINE | re.DOTALL)
    titles = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.DOTALL)
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose):
        path, _, heading = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (heading and heading not in headings(target)):
            broken.append(link)
    assert broken == []
