"""Telling from its first lines what a file holds, so that a wrong `--from` can be named."""

import re
from pathlib import Path

from harld.core.errors import InputError
from harld.core.files import first_bytes, first_lines
from harld.formats.rows import NUMBER
from harld.formats.vectors import is_binary_vectors

_SAMPLE_LINES = 200
_WHAT = {
    "text": "running text",
    "conllu": "CoNLL-U",
    "counts": "word-feature counts",
    "thesaurus": "a thesaurus",
    "senses": "a sense inventory",
    "vectors": "word vectors",
    "sense-vectors": "sense vectors",
    "hypernyms": "hypernym counts",
}
_HEADERS = {
    "word\tfeature\tcount": "counts",
    "word\tneighbour\tscore": "thesaurus",
    "word\tcid\t": "senses",
    "hyponym\thypernym": "hypernyms",
}
# These share one shape, and only some files show which of them they are.
_SCORED_PAIRS = ("counts", "thesaurus", "hypernyms")
_PAIR = rf"[^\t]+\t[^\t]+\t{NUMBER}$"
# Six words or more, and no columns between commas or semicolons.
_PROSE = r"([0-9]+\t)?(?![^ ]*[,;][^ ])([^\t ]+ ){5}[^\t]*$"
_SENSE_KEY = re.compile(rb"\S#[0-9]+ ")


def check_kind(path: Path, kind: str, encoding: str) -> None:
    """Refuse a file that plainly holds something other than `kind`."""
    likely = likely_kinds(path, encoding)
    if likely and kind not in likely:
        what = " or ".join(_WHAT[other] for other in likely)
        flags = " or ".join("--hypernyms" if k == "hypernyms" else f"--from {k}" for k in likely)
        raise InputError(path, f"this looks like {what}, not {_WHAT[kind]}. Give it with {flags}.")


def likely_kinds(path: Path, encoding: str) -> tuple[str, ...]:
    """What the file may hold; nothing if its first lines don't say."""
    if is_binary_vectors(path):
        first_key = first_bytes(path).partition(b"\n")[2].partition(b" ")[0]
        return ("sense-vectors",) if _SENSE_KEY.search(first_key + b" ") else ("vectors",)
    lines = [line[:2000].strip() for line in first_lines(path, encoding, _SAMPLE_LINES)]
    body = [line for line in lines if not line.startswith("# ")]
    # The first line may be a header.
    body = body[1:] or body

    def mostly(pattern: str, share: float = 0.9) -> bool:
        return sum(bool(re.match(pattern, line)) for line in body) >= share * len(body) > 0

    for header, kind in _HEADERS.items():
        if lines and lines[0].lower().startswith(header):
            return (kind,)
    if mostly(r"[0-9.-]+(\t[^\t]*){9}$"):
        return ("conllu",)
    if mostly(rf"\S+([ \t]{NUMBER}){{3}}[-+.0-9eE \t]*$|\S+( {NUMBER}){{2}}$"):
        return ("sense-vectors",) if mostly(r"\S+#[0-9]+\s") else ("vectors",)
    if mostly(r"[^\t]+ ISA [^\t]+\t[0-9]+$"):
        return ("hypernyms",)
    if mostly(_PAIR):
        return _kinds_of_pairs([line.split("\t") for line in body if re.match(_PAIR, line)])
    if mostly(r"[^\t]+\t[0-9]+\t[^\t]*(\t[^\t]*)?$") and mostly(r".*\t.*(,|  |:[0-9])", 0.5):
        return ("senses",)
    return ("text",) if mostly(_PROSE, 0.3) and not mostly(r".*\t.*\t", 0.1) else ()


def _kinds_of_pairs(rows: list[list[str]]) -> tuple[str, ...]:
    # `click#VB#-prep_of` and `the_@_of`, unlike the words `mouse#NN` and `C#`.
    features = sum(bool(re.search("#[A-Z]+#.|_@|@_", second)) for _, second, _ in rows)
    if 2 * features > len(rows):
        return ("counts",)
    ranked = sorted(rows, key=lambda row: (float(row[2]), row[0] == row[1]))
    nearest = {first: second for first, second, _ in ranked}
    if 2 * sum(word == other for word, other in nearest.items()) >= len(nearest):
        return ("thesaurus",)
    fractions = sum(bool(re.search(r"\.0*[1-9]|[eE]-", number)) for _, _, number in rows)
    return ("thesaurus", "hypernyms") if 2 * fractions > len(rows) else _SCORED_PAIRS
