"""The signals that compare a sense's uses with a synset's definition."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from harld.align.definitions import unpacked
from harld.align.profiles import Profile
from harld.core.dense import row_dots, unit
from harld.core.network import Signals
from harld.core.tables import Inventory
from harld.core.uses import PASSAGE, WORD, centre_vectors, distinctive, origin_of

VIEWS = "word", "passage", "members"  # of a sense


class UseComparer:
    def __init__(self, inventory: Inventory, definitions: np.ndarray) -> None:
        """`definitions` are the lexicon's, as `encode_definitions` gives them."""
        self._senses, self._centres = inventory.senses, inventory.centres
        self._origin = origin_of(inventory.encoder)
        self._definitions = unpacked(definitions, self._origin.shape[1])

    def signals(
        self, profile: Profile, candidates: pl.DataFrame, contexts: dict[str, csr_array]
    ) -> Signals:
        """The cosine of each view of a candidate's sense with each view of its synset.

        A synset is seen by its own definition, and by those of the other synsets in its row of
        each of the `contexts`, which are (candidates, synsets).
        """
        rows = candidates["row"].to_numpy()
        of_synset = {"definition": self._definitions[candidates["synset"].to_numpy()]}
        of_synset |= {name: unit(mix @ self._definitions) for name, mix in contexts.items()}
        of_sense = self._views(profile)
        return {
            f"{name}_like_{other}": row_dots(vectors[rows], others)
            for name, vectors in of_sense.items()
            for other, others in of_synset.items()
        }

    def _views(self, profile: Profile) -> dict[str, np.ndarray]:
        """Unit vectors of the shape (senses, d)."""
        members = unit(profile.members.synsets @ self._definitions)
        if not len(profile.senses):
            return dict.fromkeys(VIEWS, members)
        senses = self._senses.filter(pl.col("word").is_in(profile.words.tolist()))
        points = centre_vectors(self._centres[senses["sense"]]) - self._origin
        own = distinctive(points, senses)[np.searchsorted(senses["sense"], profile.senses)]
        return {"word": own[:, WORD], "passage": own[:, PASSAGE], "members": members}
