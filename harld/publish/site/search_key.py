"""How search compares words. The index stores these keys, and a query is turned into one."""

import re
import unicodedata

# The optional marks of Latin, Greek, Cyrillic, Hebrew and Arabic. In other scripts marks spell.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u065f]")
_STROKED = str.maketrans("øłđħı", "oldhi")


def search_key(text: str) -> str:
    """Text as search compares it: without case, accents or repeated spaces."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.casefold())
        text = _ACCENTS.sub("", letters).casefold().translate(_STROKED)
    return " ".join(text.lower().replace("\0", " ").split())
