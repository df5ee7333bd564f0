"""From a build's senses to those that are published: with their lasting numbers, and corrected."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from harld.claims.erasing import erased, erased_history
from harld.core.erasure import revealed
from harld.core.exclusion import mentions
from harld.core.settings.publication import ListLengths
from harld.core.tables import Alignment, Inventory
from harld.identity.corrections import Corrections
from harld.identity.numbering import number_and_correct
from harld.identity.register import Register
from harld.identity.synsets import with_synsets
from harld.pipeline.classifying import Classifier
from harld.workspace.stages import Output


@dataclass(frozen=True)
class Draft:
    """A build's tables, and the corrections that are still to be made in them."""

    inventory: Output
    alignment: Output | None
    examples: Output | None
    classifier: Classifier
    corrections: Corrections


def make_numbered(
    folder: Path, draft: Draft, register: Register, lengths: ListLengths, is_first_public: bool
) -> None:
    """Save an `Inventory`, an `Alignment`, their `History` and their `Registration`."""
    inventory = Inventory.load(draft.inventory.folder)
    if draft.examples:
        examples = Inventory.scan(draft.examples.folder, "examples").collect()
        inventory = dataclasses.replace(inventory, examples=examples)
    alignment = Alignment.load(draft.alignment.folder) if draft.alignment else Alignment()
    classifier = draft.classifier
    corrections, alignment = with_synsets(draft.corrections.rows, alignment, classifier.lexicons)
    marks = register.erased

    def finish(corrected: Inventory, links: Alignment) -> tuple[Inventory, Alignment]:
        return erased(classifier(corrected, links), links, marks)

    inventory, alignment, history, registration = number_and_correct(
        inventory, alignment, register, corrections, lengths, finish, is_first_public
    )
    # A corrected title may hold an erased word too.
    for tables in (*erased(inventory, alignment, marks), erased_history(history, marks)):
        tables.save(folder)
    reports = registration.stale_corrections
    names_erased = mentions(pl.col("report"), revealed(marks, [reports["report"]]))
    dataclasses.replace(registration, stale_corrections=reports.filter(~names_erased)).save(folder)
