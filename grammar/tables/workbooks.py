"""One tab of a workbook as CSV text, which is all that a record or a page then holds of it."""

from __future__ import annotations

import csv
import io
import json
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..base import limits
from ..base.diagnostics import mistake
from ..base.source import Span
from ..base.words import did_you_mean, some

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")
_MOST_UNPACKED = 15_000_000  # bytes of XML, which is many times the largest table


def tab_text(data: bytes, suffix: str, tab: str, name: str, at: Span | None) -> str:
    """With no `tab`, it reads the only tab that holds a table."""
    answer = _ask(data, suffix, tab)
    if "is_too_large" in answer:
        hint = "Copy the cards to a new workbook, or save their tab as CSV."
        raise mistake("file-too-large", at, f"{name} is too large to read.", hint)
    if not answer:
        message = f"{name} is damaged, is locked with a password, or is not an {suffix} workbook."
        hint = "Open it in the spreadsheet, and save it again with no password."
        raise mistake("bad-workbook", at, message, hint)
    if (tabs := answer.get("tabs")) is not None:
        known = f"Its tabs are {some([f'`{each}`' for each in tabs], 12)}."
        if tab:
            message = f"{name} has no tab called `{tab}`."
            raise mistake("which-tab", at, message, did_you_mean(tab, tabs) or known)
        if len(tabs) > 1:
            hint = f'{known} Name one after the file, as in `, tab "{tabs[0]}"`.'
            raise mistake("which-tab", at, f"{name} has several tabs.", hint)
    rows = answer.get("rows", [])
    width, text = max(map(len, rows), default=0), io.StringIO()
    padded = (row + [""] * (width - len(row)) if row else row for row in rows)
    csv.writer(text, lineterminator="\n").writerows(padded)
    return f"sep=,\n{text.getvalue()}"


def filled_tabs(path: Path) -> list[str]:
    """The visible tabs that hold a table, if there are several."""
    with suppress(OSError), path.open("rb") as file:  # Reading the tab says what is wrong.
        return list(_ask(file.read(limits.WORKBOOK_BYTES), path.suffix.lower(), "").get("tabs", []))
    return []


@lru_cache(maxsize=8)
def _ask(data: bytes, suffix: str, tab: str) -> dict[str, Any]:
    """The answer of `workbook_process`, which is empty if the workbook cannot be read."""
    import subprocess  # Most games have no workbook.
    import zipfile

    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return {}
    if sum(part.file_size for part in parts if part.filename.endswith(".xml")) > _MOST_UNPACKED:
        return {"is_too_large": True}
    program = Path(__file__).with_name("workbook_process.py")
    arguments = (suffix, tab, str(limits.FILE_BYTES), str(limits.WORKBOOK_MEMORY))
    try:
        done = subprocess.run(
            [sys.executable, "-P", program, *arguments],
            input=data,
            capture_output=True,
            timeout=limits.WORKBOOK_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return {"is_too_large": True}
    return {} if done.returncode else dict(json.loads(done.stdout))
