"""The hypernyms and parents that a lexicon confirms."""

import dataclasses

import numpy as np
import polars as pl

from harld.claims.class_names import class_names
from harld.claims.offence import Offence, insulting_synsets, offending_synsets
from harld.core.exclusion import Exclusion, mentions
from harld.core.languages import language
from harld.core.matrices import to_table
from harld.core.tables import Alignment, Id, Inventory, best, is_name, is_proper
from harld.lexicon.counterparts import neutral_synsets
from harld.lexicon.model import Lexicon, lookup_key
from harld.lexicon.taxonomy import ITSELF, ancestor_steps

# A class that holds more of a lexicon than "person" does, such as "organism", tells nothing,
# unless it is the very next above the link, as that is for "plant".
_WIDEST_SHARE, _NEVER_TOO_WIDE = 0.095, 300
_NEAR_CLASSES, _PATTERNS_HEARD = 3, 10
_TAG_OF_PART = {"n": "NN", "v": "VB", "a": "JJ", "r": "RB"}


def with_classes(
    inventory: Inventory,
    alignment: Alignment,
    lexicon: Lexicon,
    threshold: float,
    exclusion: Exclusion,
) -> tuple[Inventory, pl.DataFrame]:
    """The inventory with its `classes`, `broader` and `is_instance`; and the `class` in each
    `sense`'s title.

    A hypernym is as sure as its synset is to lie above the sense. If it names a sense that links
    to the synset, that link's doubt counts too. The nearest such sense is the parent.
    """
    links = _by_row(alignment.links.filter("asserted"), lexicon)
    above = _ancestors(_by_row(alignment.ancestors, lexicon), links, lexicon)
    above = above.filter(pl.col("confidence") >= threshold)
    above = above.with_columns(place=pl.int_range(pl.len()).over("sense"))
    names = class_names(inventory, lexicon, links, above["synset"].unique())
    classes = _near_or_plain(
        _named(above, names, inventory, lexicon, exclusion), inventory, lexicon
    )

    with_link = pl.col("confidence") * pl.col("link")
    is_sure = with_link >= threshold
    classes = classes.with_columns(
        target=pl.when(is_sure).then("target"),
        confidence=pl.when(is_sure).then(with_link).otherwise("confidence").round(3),
    )
    # Without its sense, a word stands for a class only if that is what it usually means.
    is_good = pl.col("is_clear") & pl.col("is_familiar")
    is_nearest = pl.col("is_clear") & (pl.col("place") == 0)
    titles = _for_titles(classes.filter(is_good))
    classes = classes.filter(is_good | is_nearest | pl.col("target").is_not_null())
    words, classes = _with_entries(inventory.words, classes)
    inventory = dataclasses.replace(
        inventory,
        words=words,
        senses=inventory.senses.with_columns(is_instance=_are_instances(inventory, links, lexicon)),
        classes=classes.filter(pl.struct("sense", "word").is_first_distinct()),
        broader=classes.drop_nulls("target")
        .group_by("sense", maintain_order=True)
        .agg(parent=pl.first("target")),
    )
    return inventory, titles


def _by_row(matches: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    rows = matches.filter(lexicon=lexicon.name).select("sense", "confidence", id="synset")
    return rows.join(lexicon.synsets.select("id", "synset"), on="id").drop("id")


def _ancestors(chances: pl.DataFrame, links: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Each `sense` with each `synset` above it and its `confidence`, the narrowest first.

    A linked sense has only the classes above its link, each wider than the link, so that no
    cycle can arise. If the linker gave no chances, as for a corrected link, the link's counts.
    """
    steps = ancestor_steps(lexicon)
    size = pl.lit(np.bincount(steps.indices, minlength=len(lexicon.synsets)))
    reached = to_table(steps[links["synset"].to_numpy()], "row", "above", "steps")
    by_links = reached.hstack(links[reached["row"]]).filter(
        pl.col("steps") > ITSELF, size.gather("above") > size.gather("synset")
    )
    by_links = by_links.select("sense", "confidence", synset=pl.col("above").cast(Id))
    is_weighed = pl.col("sense").is_in(chances["sense"].implode())
    own = pl.when(is_weighed).then(pl.col("confidence_right").fill_null(0)).otherwise("confidence")
    by_links = by_links.join(chances, on=["sense", "synset"], how="left")
    by_links = by_links.select("sense", own.alias("confidence"), "synset")
    above = pl.concat([by_links, chances.join(links, on="sense", how="anti")])
    widest = max(_WIDEST_SHARE * len(lexicon.synsets), _NEVER_TOO_WIDE)
    above = above.with_columns(size=size.gather("synset")).sort("sense", "size", "synset")
    is_linked = pl.col("sense").is_in(links["sense"].implode())
    above = above.with_columns(
        is_linked=is_linked, is_next=is_linked & pl.col("sense").is_first_distinct()
    )
    return above.filter((pl.col("size") <= widest) | pl.col("is_next"))


def _named(
    above: pl.DataFrame,
    names: pl.DataFrame,
    inventory: Inventory,
    lexicon: Lexicon,
    exclusion: Exclusion,
) -> pl.DataFrame:
    """Each class with its best name that is neither vague, offensive nor the sense's own word."""
    offence, synset = Offence.of([lexicon], exclusion.language), pl.col("synset")
    names = names.with_columns(pos=pl.col("part").replace_strict(_TAG_OF_PART, default="NN"))
    is_vague = pl.col("key").is_in(language(exclusion.language).vague_classes)
    # A wide class with a vague name is no better by another, as "act" is as "human action".
    head = pl.col("key").str.split(" ").list.last()
    is_vague_head = head.is_in(language(exclusion.language).vague_classes)
    has_vague_name = (is_vague_head & pl.col("is_first")).any().over("synset")
    names = (
        names.with_columns(has_vague_name=has_vague_name)
        .filter(
            ~is_vague,
            ~offence.is_insult(),
            ~synset.is_in(insulting_synsets(lexicon).implode()),
            ~mentions(pl.col("lemma"), exclusion.terms),
            ~exclusion.is_excluded_name(),
        )
        .with_columns(accuses=synset.is_in(offending_synsets(lexicon).implode()))
    )
    own = inventory.words[inventory.senses["word"]].select(own=lookup_key(), is_proper=is_proper())
    named = above.hstack(own[above["sense"]]).join(names, on="synset", maintain_order="left_right")
    named = named.filter(pl.col("key") != pl.col("own"), ~(pl.col("is_proper") & pl.col("accuses")))
    named = named.filter(~pl.col("has_vague_name") | (pl.col("size") <= _NEVER_TOO_WIDE))
    return named.filter(pl.struct("sense", "synset").is_first_distinct())


def _near_or_plain(classes: pl.DataFrame, inventory: Inventory, lexicon: Lexicon) -> pl.DataFrame:
    """A wordnet's upper reaches are odd: a film is a social event there, and a god a belief. So a
    class must be narrow and next above the link, or neutral, or one that the patterns give too
    (`is_said`). A noun with no link has its classes from its own words, and keeps the nearest."""
    said = best(inventory.hypernyms, _PATTERNS_HEARD).select("sense", "word", is_said=True)
    classes = classes.join(said, on=["sense", "word"], how="left", maintain_order="left")
    nearest = pl.when(pl.col("part") == "n").then(_NEAR_CLASSES).otherwise(1)
    is_narrow_and_next = pl.col("is_next") & (pl.col("size") <= _NEVER_TOO_WIDE)
    is_near = pl.when("is_linked").then(is_narrow_and_next).otherwise(pl.col("place") < nearest)
    is_neutral = pl.col("synset").is_in(neutral_synsets(lexicon).implode())
    return classes.filter(is_near | pl.col("is_said").is_not_null() | is_neutral)


def _for_titles(classes: pl.DataFrame) -> pl.DataFrame:
    """Of a sense's nearest classes, the first that the patterns give too, or else the first.

    So Detroit is a city, and not a port.
    """
    near = best(classes, _NEAR_CLASSES)
    near = near.sort("sense", pl.col("is_said").is_null(), "rank").unique("sense", keep="first")
    return near.select("sense", pl.col("lemma").alias("class"))


def _with_entries(words: pl.DataFrame, classes: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A class whose name the corpus lacks gets a word of its own."""
    if (words["pos"] == "").all():
        classes = classes.with_columns(pos=pl.lit(""))
    new = classes.filter(pl.col("word").is_null()).select("lemma", "pos").unique().sort(pl.all())
    new = new.with_row_index("word", len(words))
    classes = classes.update(new, on=["lemma", "pos"])
    return pl.concat([words, new], how="diagonal"), classes


def _are_instances(inventory: Inventory, links: pl.DataFrame, lexicon: Lexicon) -> pl.Series:
    """A name is one, unless it is that of a kind of people, as "Democrat" and "Democrats" are."""
    instances = lexicon.relations.filter(kind="instance_hypernym")["source"].implode()
    peoples = lexicon.synsets.filter(topic="noun.person")["synset"].implode()

    def links_to(synsets: pl.Series) -> pl.Expr:
        return pl.col("sense").is_in(
            links.filter(pl.col("synset").is_in(synsets))["sense"].implode()
        )

    senses = inventory.senses.join(inventory.words, on="word", maintain_order="left")
    kinds = lexicon.senses.filter(
        pl.col("synset").is_in(peoples), ~pl.col("synset").is_in(instances)
    )
    is_plural = pl.col("lemma").str.strip_suffix("s").is_in(kinds["lemma"].implode())
    is_people = links_to(peoples) | (is_plural & pl.col("lemma").str.ends_with("s"))
    return senses.select(links_to(instances) | (is_name() & ~is_people)).to_series()
