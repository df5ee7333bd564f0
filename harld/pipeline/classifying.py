"""Giving corrected senses the hypernyms, parents and titles that are published."""

import dataclasses
from dataclasses import dataclass

import polars as pl

from harld.claims.classes import with_classes
from harld.claims.titles import titles
from harld.core.exclusion import Exclusion
from harld.core.published import IS_SHOWN
from harld.core.settings.claims import ClassSettings
from harld.core.tables import Alignment, Id, Inventory
from harld.hierarchy.cleaning import clean_hierarchy
from harld.induce.titles import title_senses
from harld.lexicon.model import Lexicon, Lexicons


@dataclass(frozen=True)
class Classifier:
    lexicons: Lexicons
    settings: ClassSettings
    exclusion: Exclusion

    def __call__(self, inventory: Inventory, alignment: Alignment) -> Inventory:
        return classify(inventory, alignment, self.lexicons.load(), self.settings, self.exclusion)


def classify(
    inventory: Inventory,
    alignment: Alignment,
    lexicons: list[Lexicon],
    settings: ClassSettings,
    exclusion: Exclusion,
) -> Inventory:
    """The first lexicon whose taxonomy and lemmas may be published confirms the classes."""
    if settings.classes == "patterns":
        return _by_patterns(inventory, alignment)
    classes = pl.DataFrame(schema={"sense": Id, "class": pl.String})
    if usable := [one for one in lexicons if len(one.parents) and not one.is_restricted]:
        inventory, classes = with_classes(
            inventory, alignment, usable[0], settings.class_threshold, exclusion
        )
    return dataclasses.replace(
        inventory,
        senses=inventory.senses.with_columns(titles(inventory, classes)),
        hypernyms=inventory.hypernyms.with_columns(held_back=True),
    )


def _by_patterns(inventory: Inventory, alignment: Alignment) -> Inventory:
    lists = {name: getattr(inventory, name).filter(IS_SHOWN) for name in ("related", "hypernyms")}
    public = dataclasses.replace(inventory, **lists)
    senses, broader = title_senses(public).senses, clean_hierarchy(public, alignment)
    return dataclasses.replace(inventory, senses=senses, broader=broader)
