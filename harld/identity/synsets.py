"""Finding the synsets that corrections name."""

import dataclasses

import polars as pl

from harld.core.tables import Alignment
from harld.lexicon.extract import Matches, to_alignment
from harld.lexicon.model import Lexicons


def with_synsets(
    corrections: pl.DataFrame, alignment: Alignment, lexicons: Lexicons
) -> tuple[pl.DataFrame, Alignment]:
    """The corrections with their `lexicon` and `synset`, and an alignment that describes those.

    An `unlink` that names no lexicon gets a row for each.
    """
    found = [pl.DataFrame(schema={"line": pl.UInt32, "lexicon": pl.String, "synset": pl.String})]
    described = [alignment.synsets]
    unlinks, links = corrections.filter(action="unlink"), corrections.filter(action="link")
    for name in alignment.lexicons["lexicon"]:
        named = unlinks.filter(pl.col("value").fill_null(name).str.to_lowercase() == name.lower())
        found.append(named.select("line", lexicon=pl.lit(name), synset=pl.lit(None, pl.String)))
    for lexicon in lexicons.load() if len(links) and len(alignment.lexicons) else ():
        synsets = lexicon.synsets.select("synset", "id")
        prefixes = "", f"{lexicon.name}:", lexicon.about["iri_prefix"].item()
        spellings = pl.concat(synsets.with_columns(value=p + pl.col("id")) for p in prefixes)
        # A bare id belongs to the first lexicon that has it.
        named = links.join(pl.concat(found), on="line", how="anti").join(spellings, on="value")
        found.append(named.select("line", lexicon=pl.lit(lexicon.name), synset="id"))
        matches = named.select("synset", sense=0, confidence=1.0, asserted=True, evidence=[])
        described.append(to_alignment(lexicon, Matches(matches)).synsets)
    restricted = alignment.lexicons.filter("restricted")["lexicon"].implode()
    # The main dumps must not hold a restricted lexicon's ids.
    value = pl.when(~pl.col("lexicon").is_in(restricted)).then(
        pl.format("{}:{}", "lexicon", "synset")
    )
    rows = corrections.join(pl.concat(found), on="line", how="left").with_columns(
        value=pl.when(pl.col("synset").is_null()).then("value").otherwise(value)
    )
    synsets = pl.concat(described).unique(["lexicon", "synset"], keep="first", maintain_order=True)
    return rows, dataclasses.replace(alignment, synsets=synsets)
