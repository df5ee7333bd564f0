"""Scoring a judged sheet, as a spreadsheet saved it."""

import codecs
import csv
import io
from collections.abc import Iterator
from pathlib import Path

from harld.core.errors import InputError
from harld.evaluate.figures import Figure, proportion
from harld.evaluate.sheet import QUESTIONS

_VERDICTS = dict.fromkeys(("yes", "y", "1", "true", "right", "correct"), True)
_VERDICTS |= dict.fromkeys(("no", "n", "0", "false", "wrong", "incorrect"), False)
_UNJUDGED = ("", "?")
_LARGEST_BYTES = 200_000_000


def score_sheet(sheet: Path | str) -> list[Figure]:
    """Score a sheet of `draw_sheet` once it is judged.

    Args:
        sheet: The sheet as CSV or text, with yes or no under `verdict`.

    Returns:
        For each kind, the share that was judged right, and the number of rows with no verdict.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("sheet.csv").write_text("verdict,kind\\nyes,link\\nno,link\\n,link")
        >>> [(figure.measure, figure.value) for figure in harld.score_sheet("sheet.csv")]
        [('links that are right', 0.5), ('links not judged', 1)]
    """
    path = Path(sheet)
    verdicts: dict[str, list[bool | None]] = {kind: [] for kind in QUESTIONS}
    for line, kind, verdict in _rows(path):
        if kind not in verdicts:
            raise InputError(path, f"the kind {kind!r} is not neighbour, link or type.", line)
        if verdict not in (*_VERDICTS, *_UNJUDGED):
            raise InputError(path, f"{verdict!r} is no verdict. Write yes, no or nothing.", line)
        verdicts[kind].append(_VERDICTS.get(verdict))
    if all(verdict is None for given in verdicts.values() for verdict in given):
        raise InputError(path, "no row is judged. Write yes or no in the verdict column.")
    figures = []
    for kind, given in verdicts.items():
        if given:
            judged = [verdict for verdict in given if verdict is not None]
            figures += [
                proportion("judged sheet", f"{kind}s that are right", "harld", judged),
                Figure("judged sheet", f"{kind}s not judged", "harld", given.count(None)),
            ]
    return figures


def _rows(path: Path) -> Iterator[tuple[int, str, str]]:
    """The line, kind and verdict of each row below the header, in any order of columns."""
    text = _text(path)
    for separator in ",;\t":
        reader, header = csv.reader(io.StringIO(text, newline=""), delimiter=separator), None
        try:
            for row in reader:
                cells = [cell.strip().lower() for cell in row]
                if "kind" in cells and "verdict" in cells:
                    header = cells
                elif header and any(cells):
                    named = dict(zip(header, cells, strict=False))
                    yield reader.line_num, named.get("kind", ""), named.get("verdict", "")
        except csv.Error as error:
            if header:
                raise InputError(path, f"{error}. Save it as CSV.", reader.line_num) from error
        if header:
            return
    raise InputError(
        path, "no row names the columns kind and verdict. Keep the header, and save it as CSV."
    )


def _text(path: Path) -> str:
    if not path.is_file():
        raise InputError(path, "there is no such file. Check the path.")
    if path.stat().st_size > _LARGEST_BYTES:
        raise InputError(path, f"a sheet is at most {_LARGEST_BYTES:,} bytes. Check the path.")
    data = path.read_bytes()
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Kinds and verdicts are ASCII, so a spreadsheet's own code page does no harm.
    return data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
