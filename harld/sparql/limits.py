"""Limits on a query's text, checked before the engine's recursive parser sees it."""

from harld.core.errors import HarldError
from harld.sparql.tokens import TOKEN

MAX_QUERY_BYTES = 1_000_000
MAX_NESTING = 100
# Each operator of a chain such as `a || b || c` is a level of the engine's stack.
MAX_OPERATORS = 3000

_OPENING, _CLOSING = {"(", "{", "[", "<<"}, {")", "}", "]", ">>"}
_OPERATORS = {
    "|",
    "||",
    "&&",
    "!",
    "!=",
    "*",
    "/",
    "-",
    "UNION",
    "OPTIONAL",
    "MINUS",
    "FILTER",
    "BIND",
}


class LimitError(HarldError):
    """The query is too long or too deep."""


class SizeError(LimitError):
    """The query is too long."""


def check_query(text: str) -> None:
    if len(text.encode(errors="replace")) > MAX_QUERY_BYTES:
        raise SizeError(f"The query is over the size limit of {MAX_QUERY_BYTES:,} bytes.")
    if len(text) <= MAX_OPERATORS and sum(map(text.count, _OPENING)) <= MAX_NESTING:
        return
    depth = operators = 0
    previous, is_in_values = "", False
    for match in TOKEN.finditer(text):
        token = match[0].upper()
        depth += (token in _OPENING) - (token in _CLOSING)
        is_in_values = token == "VALUES" or (is_in_values and token != "}")
        # In `1+1-1` each sign is a part of a number. A list of such numbers is no chain.
        is_signed = token.startswith(("+", "-")) and previous != "," and not is_in_values
        operators += token in _OPERATORS or is_signed
        previous = token if token.strip() else previous
        if operators > MAX_OPERATORS:
            raise LimitError(
                f"The query is over the nesting limit of {MAX_OPERATORS:,} operators. "
                "Put a long list in VALUES or IN."
            )
        if depth > MAX_NESTING:
            raise LimitError(f"The query is over the nesting limit of {MAX_NESTING} levels.")
