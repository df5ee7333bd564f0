"""Walking up and down a release's hierarchy."""

from typing import NamedTuple

import numpy as np
import polars as pl

from harld.core.name_columns import named_senses, sense_names
from harld.core.tables import Inventory
from harld.workspace.releases import Release


class Concept(NamedTuple):
    sense: int
    name: str  # what follows `sense/`
    title: str
    below: int  # all its descendants


class Hierarchy:
    """A sense of -1 stands for the top, whose children are the roots that have children."""

    def __init__(self, release: Release) -> None:
        inventory = Inventory.load(release.tables, "words", "senses", "broader")
        senses = named_senses(inventory)
        self._names = senses.select(sense_names()).to_series().to_list()
        self._titles = senses["title"].to_list()
        self.sense_named = {name: sense for sense, name in enumerate(self._names)}

        self._parents = np.full(len(senses), -1)
        self._parents[inventory.broader["sense"].to_numpy()] = inventory.broader["parent"]
        self._below, above = np.zeros(len(senses), np.int64), self._parents
        while len(above := above[above >= 0]):
            self._below += np.bincount(above, minlength=len(senses))
            above = self._parents[above]
        nodes = pl.DataFrame({"parent": self._parents, "below": self._below}).with_row_index(
            "sense"
        )
        nodes = nodes.filter((pl.col("parent") >= 0) | (pl.col("below") > 0))
        nodes = nodes.sort(-pl.col("below"), "sense")
        self._children = dict(nodes.group_by("parent").agg("sense").iter_rows())

    def concept(self, sense: int) -> Concept:
        return Concept(sense, self._names[sense], self._titles[sense], int(self._below[sense]))

    def children(self, sense: int) -> list[int]:
        """Those with the most below them come first."""
        return list(self._children.get(sense, ()))

    def path(self, sense: int) -> list[Concept]:
        """From the root down to the sense."""
        path = []
        while sense >= 0:
            path.append(self.concept(sense))
            sense = int(self._parents[sense])
        return path[::-1]
