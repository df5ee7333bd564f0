"""Telling words from the other strings of a corpus by their shape."""

import polars as pl

from harld.core.uses import OMISSION

_LONGEST_WORD = 100
_NO_WORD = "|".join(
    [
        r"^[^\p{L}\p{N}]",  # --David, /-mice
        r"[-/&]$",  # mid-
        r"[<>{}\[\]()|=\\\"@^~`*;$%?!]",  # scraps of markup and of formulas
        r"^\d+\p{Ll}{2,}$",  # 4and, 5mg
    ]
)
# These are sought in all that stands between two spaces, which a tokenizer may have cut in pieces.
_PRIVATE = "|".join(
    [
        r"@\w",  # an e-mail address or a user's handle
        r"://|\w\w\.[a-z]{2,}",  # a URL, or the name of a host or a file
        r"^\W*/\w+/|^\W*[~.]/|/[\w.-]+/\w|\\\w",  # a path
        r"\w=\S",  # a setting with its value
        r"\d{7}|\p{L}[-:#]?\d{5}|\p{Lu}{2}-\d{4}|\d_|_\w*\d",  # a serial number
        r"(^|\W)[0-9a-f]*(\d[a-f]+\d|[a-f]\d+[a-f])[0-9a-f]{4,}($|\W)",  # a hash
        r"\p{L}\d+\p{L}+\d[\p{L}\d]{6}|\p{Lu}{12}\w*\d|(\p{Ll}\p{Lu}\w*){4}",  # a key
    ]
)
# Each of those has a piece with one of these, which are far quicker to find.
_SUSPECT = r"[@/\\=_0-9]|\.[a-z]|[a-z][A-Z]"
# From Thai on come the scripts that leave no space between words, but for Latin's own supplement.
_UNSPACED = r"[\p{L}--[\x00-\u0dff\p{Latin}]]"


def is_word(lemma: pl.Expr) -> pl.Expr:
    is_short = lemma.str.len_chars() <= _LONGEST_WORD
    return lemma.str.contains(r"\p{L}") & is_short & ~lemma.str.contains(_NO_WORD)


def without_private(tokens: pl.DataFrame) -> pl.DataFrame:
    """The tokens with an omission for each piece of an address, a path, a key or an id."""
    form, sentence = pl.col("form"), pl.col("sentence")
    is_apart = form.str.contains(_UNSPACED) | (form == "--") | (form == "—")
    opens = (pl.col("space") | is_apart).shift() | is_apart | (sentence != sentence.shift())
    pieces = tokens.select("row", "form", run=opens.fill_null(True).cum_sum())
    suspects = pieces.filter(form.str.contains(_SUSPECT))
    pieces = pieces.join(suspects, on="run", how="semi", maintain_order="left")
    runs = pieces.group_by("run").agg(form.str.join("")).filter(form.str.contains(_PRIVATE))
    rows = pieces.join(runs, on="run", how="semi").filter(form.str.contains(r"\w"))["row"]
    return tokens.with_columns(
        tokens[name].clone().scatter(rows, OMISSION) for name in ("form", "lemma")
    )
