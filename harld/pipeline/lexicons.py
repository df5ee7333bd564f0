"""The stages that turn each --lexicon into tables."""

import dataclasses
from collections.abc import Callable, Iterable
from pathlib import Path

import polars as pl

from harld.core import progress
from harld.core.errors import HarldError, InputError
from harld.core.languages import primary_subtag
from harld.core.resources import WORDNET_INDEX
from harld.core.settings import Settings, choose
from harld.core.tables import Inventory
from harld.lexicon.babelnet import gather as babelnet
from harld.lexicon.babelnet.choose import names_babelnet, open_source
from harld.lexicon.babelnet.source import Source
from harld.lexicon.lmf import read_lmf
from harld.lexicon.model import BORROWED_HYPERNYM, Lexicon
from harld.lexicon.wordnet import database_files, read_wordnet
from harld.pipeline.context import Build
from harld.workspace.folder import Workspace

EMBEDDED = "wordnet"


def check_lexicons(build: Build) -> None:
    """Read the lexicons that are files, so that a wrong one is refused before the long stages."""
    settings, names = build.settings, []
    for stage, value in _stages(settings).items():
        if names_babelnet(value):
            _babelnet_source(build, value)
            names.append(babelnet.NAME)
            continue
        for lexicon in _load(_wordnet_folders(build, stage, value), settings):
            _note_gaps(lexicon)
            names.append(lexicon.name)
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise HarldError(f"Two of the lexicons are {twice}. Give --lexicon only one of them.")
    if unknown := sorted(_iri_prefixes(settings).keys() - names):
        raise HarldError(
            f"--lexicon-iri names {unknown[0]}, but the lexicons are: {', '.join(names) or 'none'}."
        )
    if not names:
        progress.note(
            f"There is no lexicon for the language {settings.language}, so the senses are "
            "published unlinked. To link them, give --lexicon a WN-LMF wordnet or babelnet."
        )


def lexicon_folders(build: Build) -> list[Path]:
    """The tables of each lexicon. BabelNet's need the inventory."""
    folders = []
    for stage, value in _stages(build.settings).items():
        find = _babelnet_folders if names_babelnet(value) else _wordnet_folders
        folders += find(build, stage, value)
    return folders


def lexicons_of(build: Build) -> list[Lexicon]:
    return _load(lexicon_folders(build), build.settings)


def linked_lexicons(workspace: Workspace) -> list[Lexicon]:
    """The lexicons of the last finished build, as it saw them. Nothing is fetched."""
    settings, folders = choose(**workspace.latest_settings()), []
    for stage, value in _stages(settings).items():
        if value == EMBEDDED:
            folders.append(WORDNET_INDEX)
        elif folder := workspace.latest(stage):
            folders += sorted(folder.iterdir())
        else:
            raise HarldError(f"{workspace.root} is not linked yet. Build it with --until links.")
    return _load(folders, settings)


def _stages(settings: Settings) -> dict[str, str]:
    """Each value of --lexicon, by the name of its stage."""
    default = (EMBEDDED,) if primary_subtag(settings.language) == "en" else ()
    values = dict.fromkeys(settings.lexicon or default)
    return {f"lexicon-{number}": value for number, value in enumerate(values, 1)}


def _wordnet_folders(build: Build, stage: str, value: str) -> list[Path]:
    path, language = Path(value), build.settings.language
    if "://" in value:
        raise HarldError(
            "--lexicon can't be a plain URL. Download a wordnet first; "
            "for a BabelNet endpoint, write babelnet:URL."
        )
    if (value == EMBEDDED or path.is_dir()) and primary_subtag(language) != "en":
        raise HarldError(
            f"WordNet's language is en (English), and the corpus's is {language}. "
            "Give --lexicon a WN-LMF file in the corpus's language, or correct --language."
        )
    if value == EMBEDDED:
        return [WORDNET_INDEX]
    if stage in build.outputs:
        return sorted(build.outputs[stage].iterdir())
    if not path.is_file() and not path.is_dir():
        raise InputError(
            path, "there is no such file or folder. Check the path, or write wordnet or babelnet."
        )
    folder = path / "dict" if (path / "dict").is_dir() else path
    sums = build.register([path] if path.is_file() else database_files(folder))

    def read() -> list[Lexicon]:
        with progress.task(f"Reading {path.name}"):
            return read_lmf(path, language) if path.is_file() else [read_wordnet(folder)]

    return _stage(build, stage, [sums, language], read)


def _babelnet_folders(build: Build, stage: str, value: str) -> list[Path]:
    if stage in build.outputs:
        return sorted(build.outputs[stage].iterdir())
    settings, source = build.settings, _babelnet_source(build, value)

    def read() -> list[Lexicon]:
        inventory = Inventory.load(build.outputs["inventory"])
        lemmas = babelnet.wanted_lemmas(inventory, settings.babelnet_lemmas)
        return [babelnet.gather(source, lemmas, settings.language, _cache(build))]

    asked = build.version("inventory"), settings.babelnet_lemmas, settings.language
    return _stage(build, stage, [source.identity, asked], read)


def _babelnet_source(build: Build, value: str) -> Source:
    settings = build.settings
    return open_source(value, settings.language, settings.babelnet_timeout, _cache(build))


def _cache(build: Build) -> Path:
    """Outside the stages: answers cost days of quota, and outlive any one inventory."""
    return build.workspace.root / "cache"


def _stage(
    build: Build, stage: str, depends_on: list[object], read: Callable[[], list[Lexicon]]
) -> list[Path]:
    def make(folder: Path) -> None:
        for number, lexicon in enumerate(read()):
            lexicon.save(folder / str(number))

    # One name for all, so that a lexicon isn't read again when the flags change order.
    build.outputs[stage] = build.stage("lexicon", depends_on, make)
    return sorted(build.outputs[stage].iterdir())


def _iri_prefixes(settings: Settings) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in settings.lexicon_iri)


def _load(folders: Iterable[Path], settings: Settings) -> list[Lexicon]:
    def with_prefix(lexicon: Lexicon) -> Lexicon:
        prefix = pl.col("lexicon").replace_strict(
            _iri_prefixes(settings), default=pl.col("iri_prefix")
        )
        return dataclasses.replace(lexicon, about=lexicon.about.with_columns(iri_prefix=prefix))

    return [with_prefix(Lexicon.load(folder)) for folder in folders]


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
