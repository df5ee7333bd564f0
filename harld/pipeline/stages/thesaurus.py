"""From counts to each word's most similar words."""

from pathlib import Path

from harld.core.settings.senses import ThesaurusSettings
from harld.core.tables import Counts
from harld.workspace.stages import Output


def make_thesaurus(folder: Path, counts: Output, settings: ThesaurusSettings, *, jobs: int) -> None:
    from harld.induce.thesaurus import write_thesaurus

    write_thesaurus(Counts.load(counts.folder), settings, folder, jobs)
