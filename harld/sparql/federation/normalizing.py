"""A query as tokens that mean the same to every engine, whatever its prefixes and escapes."""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise

from harld.remote.sparql import Row
from harld.sparql.tokens import TOKEN

Select = Callable[[str], Iterable[Row]]

_LOWER_CASE_WORDS = ("a", "true", "false")


def with_graph_for_service(text: str) -> str:
    """The query with GRAPH, which has the same grammar, for each SERVICE. No column moves."""
    words = {"SERVICE": "GRAPH  ", "SILENT": "      "}
    return TOKEN.sub(lambda token: words.get(token[0].upper(), token[0]), text)


def tokenize(text: str, select: Select) -> tuple[str, list[str]]:
    """The prologue, and the rest: keywords in capitals, `?` variables, and terms in full."""
    found = [match for match in TOKEN.finditer(text) if not match["blank"]]
    start = next((i for i, match in enumerate(found) if not _is_declaring(match)), len(found))
    prologue = " ".join(match[0] for match in found[:start])
    terms = list({match[0] for match in found[start:] if match["term"]})
    # The engine itself resolves the names and decodes the strings.
    pairs = " ".join(f"({number} {term})" for number, term in enumerate(terms))
    rows = select(f"{prologue} SELECT * {{ VALUES (?number ?term) {{ {pairs} }} }}")
    in_full = {terms[int(row["?number"].value)]: str(row["?term"]) for row in rows}
    return prologue, [in_full.get(match[0]) or _plain(match) for match in found[start:]]


def render(tokens: list[str]) -> str:
    # Oxigraph takes no space between some functions' names and their brackets.
    spaced = (
        token if token == "(" and is_keyword(before) else f" {token}"
        for before, token in pairwise([" ", *tokens])
    )
    return "".join(spaced)


def _is_declaring(match: re.Match[str]) -> bool:
    return bool(match["term"]) or match[0].upper() in ("BASE", "PREFIX", "VERSION")


def _plain(match: re.Match[str]) -> str:
    token = match[0]
    if match["variable"]:
        return "?" + token[1:]
    if match["word"]:
        return token.lower() if token.lower() in _LOWER_CASE_WORDS else token.upper()
    return token


def is_variable(token: str) -> bool:
    return token[0] == "?" and token != "?"


def is_keyword(token: str) -> bool:
    return token[0].isupper()
