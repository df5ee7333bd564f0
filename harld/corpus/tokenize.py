"""Tokenizing by spaCy's rules, once for each distinct piece between spaces."""

from typing import TYPE_CHECKING

import polars as pl

from harld.core.parallel import spans

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer

# Most pieces are a word, perhaps with a comma or full stop, and need none of spaCy's patterns.
_PLAIN = r"^(?:\p{L}+,?|\p{L}*[a-z]\.)$"


def tokenize(paragraphs: list[str], tokenizer: "Tokenizer") -> pl.DataFrame:
    """The columns `sentence` (here, the paragraph), `form` and `space`."""
    pieces = pl.DataFrame({"piece": paragraphs}).with_row_index("sentence")
    pieces = pieces.with_columns(pl.col("piece").str.split(" ")).explode("piece")
    piece = pl.col("piece")
    word = piece.str.strip_chars_end(",.")
    exceptions = pl.Series(list(tokenizer.rules), dtype=pl.String).implode()
    is_plain = piece.str.contains(_PLAIN) & ~piece.is_in(exceptions) & ~word.is_in(exceptions)
    distinct = pieces.select(piece.unique()).with_columns(is_plain=is_plain)
    plain = distinct.filter("is_plain")
    split = pl.concat(
        [
            plain.select("piece", form=word, space=word == piece),
            plain.filter(word != piece).select("piece", form=piece.str.tail(1), space=True),
            _split(distinct.filter(~pl.col("is_plain"))["piece"], tokenizer),
        ]
    )
    return pieces.join(split, on="piece", maintain_order="left_right").drop("piece")


def _split(pieces: pl.Series, tokenizer: "Tokenizer") -> pl.DataFrame:
    # Short texts, since spaCy stops filling its cache in a text once it has met an exception.
    texts = (" ".join(pieces[start:stop]) + " " for start, stop in spans(len(pieces), 40))
    rows = [(token.text, token.whitespace_ != "") for text in texts for token in tokenizer(text)]
    tokens = pl.DataFrame(rows, {"form": pl.String, "space": pl.Boolean}, orient="row")
    owner = pl.col("space").shift(fill_value=False).cum_sum()
    return tokens.select(pl.lit(pieces).gather(owner), "form", "space")
