"""From clustered uses and sense-tagged counts to senses with edges, clues, titles and examples."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from harld.core.settings.senses import ResourceSettings
from harld.core.tables import Counts, HypernymCounts, Inventory
from harld.core.uses import Clustering, SenseCounts, Uses
from harld.induce.uses.examples import best_examples
from harld.workspace.stages import Output

KEPT_EXAMPLES = 5  # of a sense, whether any are published or not
_TOTALS = "word_totals", "grand_total"


@dataclass(frozen=True)
class TaggedInputs:
    counts: Output
    uses: Output
    clustering: Output
    sense_counts: Output
    hypernyms: Output | None  # the publisher's table, which replaces the corpus's patterns

    def inventory(
        self, settings: ResourceSettings, jobs: int, centres: pl.DataFrame | None = None
    ) -> Inventory:
        """The senses without their examples. A test may put other `centres` for theirs."""
        from harld.induce.disambiguate import disambiguate
        from harld.induce.labels import label_senses
        from harld.induce.titles import title_senses
        from harld.induce.uses.resource import describe_senses, with_counts

        counts = Counts.load(self.counts.folder, "words", "forms", "features", *_TOTALS)
        tagged = SenseCounts.load(self.sense_counts.folder)
        found = Inventory.load(self.clustering.folder, "centres", "encoder")
        found = dataclasses.replace(
            found,
            words=counts.words,
            senses=with_counts(Clustering.load(self.clustering.folder, "senses").senses, tagged),
            centres=found.centres if centres is None else centres,
        )
        inventory = describe_senses(found, counts, tagged, settings, jobs)
        if self.hypernyms:
            unlabelled = dataclasses.replace(inventory, hypernyms=inventory.hypernyms.clear())
            pairs = HypernymCounts.load(self.hypernyms.folder)
            inventory = disambiguate(label_senses(unlabelled, pairs, settings, jobs), jobs)
        return title_senses(inventory)

    def examples(self, limit: int) -> pl.DataFrame:
        labels = Clustering.load(self.clustering.folder, "labels").labels
        uses, passages = (Uses.scan(self.uses.folder, name) for name in ("uses", "passages"))
        return best_examples(labels, uses, passages, limit)


def make_tagged_inventory(
    folder: Path, inputs: TaggedInputs, settings: ResourceSettings, examples: int, *, jobs: int
) -> None:
    inventory = inputs.inventory(settings, jobs)
    dataclasses.replace(inventory, examples=inputs.examples(examples)).save(folder)
