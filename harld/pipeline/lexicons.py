"""The lexicons that a build links to."""

from pathlib import Path

from harld.core import progress
from harld.core.errors import HarldError
from harld.core.resources import WORDNET_INDEX
from harld.core.settings.lexicons import LexiconSettings
from harld.lexicon.kinds import lexicon_values, source_named
from harld.lexicon.model import BORROWED_HYPERNYM, Lexicon, Lexicons
from harld.lexicon.wordnet import EMBEDDED
from harld.pipeline.stages.lexicon import STAGE, make_lexicon
from harld.workspace.builds import Build, NotBuiltError
from harld.workspace.stages import Output, Stages


class ChosenLexicons:
    """Those that are files are read at once, so that a wrong one is refused early."""

    def __init__(self, stages: Stages, settings: LexiconSettings) -> None:
        self._stages, self._prefixes = stages, _iri_prefixes(settings)
        values, cache = lexicon_values(settings), stages.workspace.cache
        sources = [source_named(value, settings, cache) for value in values]
        self._sources = [(source, stages.read(source.files)) for source in sources]
        names = [source.asked_as for source in sources if source.asked_as]
        for lexicon in self.tables().load():
            _note_gaps(lexicon)
            names.append(lexicon.name)
        self._check(names, settings.language)

    def tables(self, inventory: Output | None = None) -> Lexicons:
        """Without an inventory, those that must be asked about its words are left out."""
        folders = []
        for source, files in self._sources:
            if source.shipped:
                folders.append(source.shipped)
            elif inventory or not source.asked_as:
                about = inventory if source.asked_as else None
                made = self._stages.run(STAGE, make_lexicon, source, files, about)
                folders += sorted(made.folder.iterdir())
        return Lexicons(folders, self._prefixes)

    def _check(self, names: list[str], language: str) -> None:
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise HarldError(f"Two of the lexicons are {twice}. Give --lexicon only one of them.")
        if unknown := sorted(self._prefixes.keys() - names):
            known = ", ".join(names) or "none"
            raise HarldError(f"--lexicon-iri names {unknown[0]}, but the lexicons are: {known}.")
        if not names:
            progress.note(
                f"There is no lexicon for the language {language}, so the senses are "
                "published unlinked, and no hypernym can be confirmed. "
                "Give --lexicon a WN-LMF wordnet or babelnet."
            )


def linked_lexicons(build: Build) -> list[Lexicon]:
    """The lexicons of a finished build, as it saw them. Nothing is fetched."""
    values, stages = lexicon_values(build.settings), build.workspace.stages
    made = [stages / name for name in build.record.stages if name.startswith(f"{STAGE}-")]
    shipped = [WORDNET_INDEX] if EMBEDDED in values else []
    if len(shipped) + sum(map(Path.is_dir, made)) < len(values):
        raise NotBuiltError(
            f"{build.workspace.root} lacks the tables of its lexicons. "
            "Build it with --until links, or to the end."
        )
    folders = shipped + [folder for stage in made for folder in sorted(stage.iterdir())]
    return Lexicons(folders, _iri_prefixes(build.settings)).load()


def _iri_prefixes(settings: LexiconSettings) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in settings.lexicon_iri)


def _note_gaps(lexicon: Lexicon) -> None:
    name = lexicon.name
    if lexicon.parents.is_empty():
        progress.note(f"{name} has no hypernym relations, so it gives fewer links and no types.")
    elif (lexicon.relations["kind"] == BORROWED_HYPERNYM).any():
        progress.note(f"{name} has no hypernym relations. WordNet 3.0's stand in, by its ILI ids.")
    if lexicon.gloss_words.is_empty():
        progress.note(f"{name} has no glosses, so its links rest on lemmas and relations alone.")
    if (prefix := lexicon.about["iri_prefix"].item()).startswith("urn:wn-lmf:"):
        progress.note(
            f"{name} has no known IRIs, so its synsets are named {prefix}ID. "
            f"If it is on the web, add --lexicon-iri {name}=PREFIX."
        )
