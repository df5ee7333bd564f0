"""The ways into a build: each turns the inputs into the earliest tables that they allow."""

import dataclasses
import re
from collections.abc import Iterable
from pathlib import Path

from harld.core import progress
from harld.core.errors import HarldError, InputError
from harld.core.exclusion import Exclusion
from harld.core.files import extension, is_binary
from harld.core.languages import primary_subtag
from harld.core.settings import Settings
from harld.core.settings.inputs import COMMONS, NO_ENCODER, CountSettings
from harld.corpus.models import Parser, default_model, tokenizer_model
from harld.corpus.multiwords import read_term_list
from harld.encoder.models import Encoder
from harld.formats.kinds import check_kind
from harld.formats.vectors import is_binary_vectors
from harld.pipeline.corpus import RANKING, Corpus, Text
from harld.pipeline.encoders import chosen_encoder
from harld.pipeline.stages.counts import make_counts
from harld.pipeline.stages.imports import (
    import_counts,
    import_hypernyms,
    import_senses,
    import_thesaurus,
)
from harld.pipeline.stages.multiwords import rank_multiwords
from harld.pipeline.stages.pictures import PictureSearch, PictureTable
from harld.pipeline.stages.vectors import (
    VectorFiles,
    find_nearest_senses,
    find_nearest_words,
    keep_vectors,
)
from harld.remote.commons import Commons
from harld.workspace.inputs import InputFiles, list_files
from harld.workspace.stages import Outputs, Stages


def read_inputs(
    stages: Stages, paths: list[Path], settings: Settings, exclusion: Exclusion
) -> tuple[Outputs, Corpus | None, Encoder | None]:
    """The first tables of a build, and its corpus and encoder if it has them."""
    kind = settings.from_ or _kind_of(paths)
    _refuse_idle_settings(settings, kind)
    run, encoding, jobs, made = stages.run, settings.encoding, settings.jobs, Outputs()
    files = _checked(stages, paths, kind, encoding)
    if settings.hypernyms:
        pairs = _checked(stages, input_files([settings.hypernyms], settings), "hypernyms", encoding)
        made.hypernyms = run("hypernyms", import_hypernyms, pairs, encoding)
    vectors = VectorFiles(files, encoding, settings.max_vectors)
    match kind:
        case "counts":
            made.counts = run("counts", import_counts, files, encoding)
        case "thesaurus":
            made.thesaurus = run("thesaurus", import_thesaurus, files, encoding)
        case "senses":
            made.imported = run("imported", import_senses, files, encoding)
        case "vectors":
            made.thesaurus = run(
                "thesaurus", find_nearest_words, vectors, settings.neighbours, jobs=jobs
            )
            made.vectors = run("vectors", keep_vectors, vectors) if settings.pool_vectors else None
        case "sense-vectors":
            made.imported = run(
                "imported", find_nearest_senses, vectors, settings.sense_neighbours, jobs=jobs
            )
        case _:
            parser = _parser(settings) if kind == "text" else None
            encoder = chosen_encoder(settings)
            text = Text(files, encoding, parser, stages.workspace.parsed, jobs)
            return made, _count_corpus(stages, text, settings, exclusion, made), encoder
    return made, None, None


def _count_corpus(
    stages: Stages, text: Text, settings: Settings, exclusion: Exclusion, made: Outputs
) -> Corpus:
    # The paper's preset sets `joint_trigrams`, which is no reason to count dependencies again.
    is_joint = settings.joint_trigrams and settings.features == "trigram"
    counting = dataclasses.replace(CountSettings.of(settings), joint_trigrams=is_joint)
    if settings.find_multiwords:
        plain = dataclasses.replace(
            counting, multiwords="none", find_multiwords=0, min_pair_count=None
        )
        made.ranking = stages.run(
            "multiwords", rank_multiwords, Corpus(text, plain, exclusion), jobs=settings.jobs
        )
        progress.note(f"The corpus's multiwords are ranked in {made.ranking.folder / RANKING}.")
    is_file = settings.multiwords not in ("wordnet", "none")
    term_lists = stages.read(list_files([Path(settings.multiwords)])) if is_file else None
    corpus = Corpus(text, counting, exclusion, term_lists, made.ranking)
    made.counts = stages.run("counts", make_counts, corpus, jobs=settings.jobs)
    made.hypernyms = made.hypernyms or made.counts
    return corpus


def _parser(settings: Settings) -> Parser:
    by_language = tokenizer_model if settings.features == "trigram" else default_model
    parser = Parser.named(settings.model or by_language(settings.language))
    if parser.language not in ("xx", primary_subtag(settings.language)):
        raise HarldError(
            f"The pipeline {settings.model} is for the language {parser.language}, but the site "
            f"would be tagged {settings.language}. Add --language {parser.language}, or name "
            "another --model."
        )
    return parser


def read_exclusion(settings: Settings) -> Exclusion:
    """The list is no input of the release, whose metadata would give its checksum away."""
    paths = list_files([settings.exclude]) if settings.exclude else []
    lines = [line for path in paths for line in read_term_list(path, settings.encoding)]
    terms = {term.strip('" ') for line in lines for term in re.split("[,;]", line)} - {""}
    if settings.exclude and not terms:
        # A failed export must not let the words out.
        raise InputError(settings.exclude, "it lists no word. For none, use --reset exclude.")
    return Exclusion(tuple(sorted(terms)), settings.no_names, settings.language)


def picture_source(stages: Stages, settings: Settings) -> PictureTable | PictureSearch | None:
    if settings.images == COMMONS:
        cache = stages.workspace.cache / COMMONS
        commons = Commons(settings.image_api, cache, settings.image_rate, settings.contact)
        return PictureSearch(settings.image_api, settings.image_searches, commons)
    if settings.images:
        files = stages.read(input_files([Path(settings.images)], settings))
        return PictureTable(files, settings.encoding)
    return None


def input_files(inputs: Iterable[Path], settings: Settings) -> list[Path]:
    """The named files, and those of the named folders that are neither hidden nor binary."""
    return list_files(inputs, lambda path: _is_unreadable(path, settings.encoding))


def _is_unreadable(path: Path, encoding: str) -> bool:
    return not path.is_file() or (is_binary(path, encoding) and not is_binary_vectors(path))


def _kind_of(files: list[Path]) -> str:
    trees = [path for path in files if extension(path) == ".conllu"]
    if 0 < len(trees) < len(files):
        other = next(path for path in files if extension(path) != ".conllu")
        raise HarldError(
            f"The inputs mix CoNLL-U ({trees[0]}) with other files ({other}). "
            "Name files of one kind."
        )
    return "conllu" if trees else "text"


def _refuse_idle_settings(settings: Settings, kind: str) -> None:
    if settings.pool_vectors and kind != "vectors":
        raise HarldError("--pool-vectors needs word vectors: give them with --from vectors.")
    if settings.find_multiwords and kind not in ("text", "conllu"):
        raise HarldError("--find-multiwords needs a corpus: text or CoNLL-U.")
    if settings.encoder not in (None, NO_ENCODER) and kind not in ("text", "conllu"):
        raise HarldError("--encoder needs a corpus: text or CoNLL-U.")
    if settings.examples and not settings.until and kind not in ("text", "conllu"):
        raise HarldError("Examples come from text or CoNLL-U, and this build has neither.")


def _checked(stages: Stages, paths: list[Path], kind: str, encoding: str) -> InputFiles:
    """The files as inputs of the build, once they look like their kind."""
    check_kind(max(paths, key=lambda path: path.stat().st_size), kind, encoding)
    return stages.read(paths)
