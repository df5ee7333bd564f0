"""How entries and senses are named. `name_columns` does the same for whole tables.

A *name* is `mouse-n` for an entry and `mouse-n-1` for a sense. A *path* is its URI relative to the
site's base: `entry/mouse-n`, `sense/mouse-n-1`.
"""

import re
import unicodedata
from functools import lru_cache

SUFFIX_OF_TAG = {"NN": "n", "NP": "pn", "VB": "v", "JJ": "a", "RB": "r", "": "x"}
TAG_OF_SUFFIX = {suffix: tag for tag, suffix in SUFFIX_OF_TAG.items()}
ENTRY_FOLDER, SENSE_FOLDER = "entry/", "sense/"
PARTS = ("lexicon", "concepts", "corpus")  # the paths of the data set's own parts
# A part of speech follows a lemma after this, and a sense's number follows both.
SEPARATOR = "-"

_ESCAPES = re.compile(r"(?:~[0-9A-F]{2})+")


def slug(lemma: str) -> str:
    """A lemma as a path segment without `%`, which proxies and servers would decode.

    >>> slug("New York"), slug("AC/DC"), slug("naïve")
    ('New_York', 'AC~2FDC', 'naïve')
    """
    if lemma.isalpha() and lemma.isascii():
        return lemma
    return "".join(map(_spell, unicodedata.normalize("NFC", lemma)))


def _spell(character: str) -> str:
    category = unicodedata.category(character)
    # Plane 14 has marks, but no IRI may hold it.
    if (category[0] in "LM" or category == "Nd" or character == "-") and character < "\U000e0000":
        return character
    return "_" if character == " " else "".join(f"~{byte:02X}" for byte in character.encode())


def lemma_of(segment: str) -> str:
    """The inverse of `slug`."""
    return _ESCAPES.sub(
        lambda m: bytes.fromhex(m[0].replace("~", "")).decode(errors="replace"),
        segment.replace("_", " "),
    )


def word_name(lemma: str, pos: str) -> str:
    return f"{slug(lemma)}{SEPARATOR}{SUFFIX_OF_TAG[pos]}"


def entry_path(lemma: str, pos: str) -> str:
    return ENTRY_FOLDER + word_name(lemma, pos)


def sense_path(lemma: str, pos: str, cid: int) -> str:
    """The path of a word's sense of that number.

    >>> sense_path("New York", "NP", 1)
    'sense/New_York-pn-1'
    """
    return f"{SENSE_FOLDER}{word_name(lemma, pos)}{SEPARATOR}{cid}"


def entry_of(path: str) -> str:
    """The path of the entry that a sense belongs to. Any other path is returned as it is."""
    if not path.startswith(SENSE_FOLDER):
        return path
    return ENTRY_FOLDER + path.removeprefix(SENSE_FOLDER).rpartition(SEPARATOR)[0]


@lru_cache(50_000)
def word_of(path: str) -> tuple[str, str]:
    """The lemma and the part of speech in an entry's or a sense's path, or in a word's name.

    >>> word_of("sense/New_York-pn-1"), word_of("e-mail-n")
    (('New York', 'NP'), ('e-mail', 'NN'))
    """
    stem, _, suffix = entry_of(path).removeprefix(ENTRY_FOLDER).rpartition(SEPARATOR)
    return lemma_of(stem), TAG_OF_SUFFIX.get(suffix, "")


def lemma_named(path: str) -> str:
    return word_of(path)[0]
