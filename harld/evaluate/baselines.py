"""What the linking and typing tests compare a workspace's linker with."""

import polars as pl

from harld.align.bags import candidates
from harld.core.settings import choose
from harld.core.settings.links import LinkSettings
from harld.core.tables import Inventory
from harld.lexicon.model import Lexicon, lookup_key


def linkers(settings: LinkSettings) -> dict[str, LinkSettings]:
    return {"harld": settings, "paper": choose(preset="paper")}


def blind_links(inventory: Inventory, lexicon: Lexicon, seed: int) -> dict[str, pl.DataFrame]:
    """Links of every listed sense that ignore its words: to the first synset, and to any."""
    lemmas = inventory.senses.join(inventory.words, on="word").select("sense", key=lookup_key())
    ranks = lexicon.senses.select("synset", "rank", "count", key=lookup_key())
    pairs = candidates(inventory, lexicon).join(lemmas, on="sense")
    pairs = pairs.join(ranks, on=["synset", "key"]).unique(["sense", "synset", "rank", "count"])
    pairs = pairs.sort("sense", "rank", "count", "synset", descending=[False, False, True, False])
    orders = {"first sense": pairs, "random": pairs.sample(fraction=1, shuffle=True, seed=seed)}
    return {
        name: order.unique("sense", keep="first").select("sense", "synset", asserted=True)
        for name, order in orders.items()
    }
