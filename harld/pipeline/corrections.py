"""Finding a build's corrections, and the synsets that they name."""

import dataclasses
from pathlib import Path

import polars as pl

from harld.core import progress
from harld.core.errors import InputError
from harld.core.tables import Alignment
from harld.lexicon.extract import to_alignment
from harld.pipeline.context import Build
from harld.pipeline.lexicons import lexicons_of
from harld.workspace.folder import CORRECTIONS
from harld.workspace.releases import newest_release


def corrections_file(build: Build) -> Path | None:
    """The named file, or else the workspace's, or else the copy in the newest release."""
    if named := build.settings.corrections:
        if not named.is_file():
            raise InputError(named, "there is no such file. Check --corrections.")
        return named
    if (own := build.workspace.root / CORRECTIONS).is_file():
        return own
    # A forgotten flag must not bring hidden senses back.
    release = newest_release(build.workspace)
    if release and (kept := release.folder / CORRECTIONS).is_file():
        progress.note(
            f"The corrections of release {release.number} are kept. To withdraw them, give "
            "--corrections a table with only its header."
        )
        return kept
    return None


def with_synsets(
    build: Build, corrections: pl.DataFrame, alignment: Alignment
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
    for lexicon in lexicons_of(build) if len(links) and len(alignment.lexicons) else ():
        synsets = lexicon.synsets.select("synset", "id")
        prefixes = "", f"{lexicon.name}:", lexicon.about["iri_prefix"].item()
        spellings = pl.concat(synsets.with_columns(value=p + pl.col("id")) for p in prefixes)
        # A bare id belongs to the first lexicon that has it.
        named = links.join(pl.concat(found), on="line", how="anti").join(spellings, on="value")
        found.append(named.select("line", lexicon=pl.lit(lexicon.name), synset="id"))
        matches = named.select("synset", sense=0, confidence=1.0, asserted=True, evidence=[])
        described.append(to_alignment(lexicon, matches, matches.clear()).synsets)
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
