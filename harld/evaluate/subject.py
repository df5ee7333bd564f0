"""The build that is being evaluated."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from harld.align.definitions import load_definitions
from harld.core.tables import Inventory
from harld.encoder.recorded import encoder_of
from harld.evaluate.figures import Figure
from harld.evaluate.renaming import Renamer
from harld.lexicon.model import Lexicon
from harld.pipeline.lexicons import linked_lexicons
from harld.pipeline.stages.clustering import ClusterInputs
from harld.pipeline.stages.tagged_inventory import TaggedInputs
from harld.pipeline.stages.uses import Encoding
from harld.workspace.builds import Build, NotBuiltError
from harld.workspace.stages import Output


class UntestableError(NotBuiltError):
    """The build's words or language don't allow a test. The other tests still run."""


@dataclass(frozen=True)
class Subject:
    build: Build
    seed: int = 0
    jobs: int = 0

    @cached_property
    def inventory(self) -> Inventory:
        return Inventory.load(
            self.build.inventory, "words", "senses", "related", "hypernyms", "centres", "encoder"
        )

    @cached_property
    def cluster_inputs(self) -> ClusterInputs:
        """What the senses were found from, if they were found in uses."""
        build, encoder = self.build, encoder_of(self.inventory.encoder)
        assert encoder
        encoding = Encoding(encoder, build.workspace.encoded.resolve())
        return ClusterInputs(
            Output(build.counts), Output(build.thesaurus), Output(build.uses), encoding
        )

    @cached_property
    def tagged_inputs(self) -> TaggedInputs:
        """What they were described from."""
        build = self.build
        counts, uses, clustering, sense_counts = map(
            Output, (build.counts, build.uses, build.clustering, build.sense_counts)
        )
        given = Output(build.hypernyms) if build.settings.hypernyms else None
        return TaggedInputs(counts, uses, clustering, sense_counts, given)

    @cached_property
    def renamer(self) -> Renamer:
        is_encoded = not self.inventory.encoder.is_empty()
        return Renamer(self.build, self.tagged_inputs if is_encoded else None, self.jobs)

    def definitions(self, lexicon: Lexicon) -> np.ndarray | None:
        """The vectors of a lexicon's synsets, if the build's linker compares uses with them."""
        if self.inventory.encoder.is_empty() or self.build.settings.linker == "paper":
            return None
        return load_definitions(
            lexicon, self.inventory.encoder["contents"][0], self.build.definitions
        )

    @cached_property
    def lexicons(self) -> list[Lexicon]:
        """Those that the senses were linked to, or would be."""
        return linked_lexicons(self.build)

    def in_each_lexicon(
        self, measure: Callable[["Subject", Lexicon], Iterable[Figure]], why_none: str
    ) -> list[Figure]:
        """The figures for all lexicons. If none gives any, the test is left out for that reason."""
        figures = [one for lexicon in self.lexicons for one in measure(self, lexicon)]
        if not figures:
            raise UntestableError(why_none)
        return figures
