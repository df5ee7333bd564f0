"""The stages from text or CoNLL-U to counts."""

import dataclasses
from functools import cache
from pathlib import Path

import polars as pl

from harld.core import progress
from harld.core.errors import HarldError
from harld.core.languages import language, primary_subtag
from harld.core.settings import Settings
from harld.core.settings.inputs import CountSettings
from harld.core.settings.senses import ThesaurusSettings
from harld.corpus import druid
from harld.corpus.count import ParsedCorpus, count_corpus
from harld.corpus.multiwords import Multiwords, read_term_list
from harld.corpus.parse import default_model, model_version, tokenizer_model
from harld.corpus.shards import import_conllu, parse_text
from harld.corpus.terms import invariant_nouns
from harld.corpus.trigrams import TokenizedCorpus, TrigramCorpus
from harld.corpus.untagged import find_stems
from harld.lexicon.model import embedded_wordnet
from harld.pipeline.context import Build
from harld.workspace.inputs import list_files

RANKING = "ranking.tsv"


def make_counts(build: Build, files: list[Path], kind: str, read: list[object]) -> None:
    """Provide `counts`, and the corpus's own `hypernyms` unless a table gave some."""
    settings, parsed = build.settings, build.workspace.parsed

    @cache
    def shards() -> list[Path]:
        if kind == "conllu":
            found = import_conllu(files, parsed, settings.encoding)
        else:
            found = parse_text(files, parsed, _model(settings), settings.encoding, settings.jobs)
        if not found:
            raise HarldError(f"There is no text in {files[0]}. Check the file, and --from.")
        return found

    def count(folder: Path) -> None:
        for tables in count_corpus(parsed_corpus(build), settings, folder, settings.jobs):
            tables.save(folder)

    build.shards = shards
    corpus: list[object] = [read, _parser(settings) if kind == "text" else None]
    if settings.find_multiwords:
        _find_multiwords(build, corpus)
    listed = build.register(_term_lists(settings))
    # The paper's preset sets `joint_trigrams`, which is no reason to count dependencies again.
    is_joint = settings.joint_trigrams and settings.features == "trigram"
    section = dataclasses.replace(CountSettings.of(settings), joint_trigrams=is_joint)
    folder = build.stage("counts", [corpus, listed, section], count)
    build.outputs.setdefault("hypernyms", folder)


def _model(settings: Settings) -> str:
    if settings.features == "trigram" and not settings.model:
        return tokenizer_model(settings.language)
    return settings.model or default_model(settings.language)


def _parser(settings: Settings) -> str:
    parser = model_version(_model(settings))
    made_for = parser.partition("_")[0]
    if made_for not in ("xx", primary_subtag(settings.language)):
        raise HarldError(
            f"The pipeline {settings.model} is for the language {made_for}, but the site would be "
            f"tagged {settings.language}. Add --language {made_for}, or name another --model."
        )
    return parser


def parsed_corpus(build: Build) -> ParsedCorpus:
    """The corpus as its counts saw it."""
    terms = _listed_multiwords(build.settings)
    if "multiwords" in build.outputs:
        terms += _found_multiwords(build, terms)
    return _corpus(build, terms)


def _corpus(build: Build, multiwords: list[str]) -> ParsedCorpus:
    if build.shards is None:
        raise HarldError("Examples come from text or CoNLL-U, and this build has neither.")
    shards, settings = [shard.resolve() for shard in build.shards()], build.settings
    if settings.features == "dependency":
        return ParsedCorpus.of(shards, multiwords)
    listed, joint = Multiwords(multiwords), settings.joint_trigrams
    if pl.read_parquet(shards[0], n_rows=1, glob=False)["upos"].item():
        return TrigramCorpus(shards, listed, invariant_nouns(shards), joint)
    known = language(settings.language)
    stems, no_nouns = find_stems(shards, known), pl.Series(dtype=pl.String)
    return TokenizedCorpus(shards, listed, no_nouns, joint, language=known, stems=stems)


def _term_lists(settings: Settings) -> list[Path]:
    is_file = settings.multiwords not in ("wordnet", "none")
    return list_files([Path(settings.multiwords)]) if is_file else []


def _listed_multiwords(settings: Settings) -> list[str]:
    if settings.multiwords == "wordnet" and primary_subtag(settings.language) == "en":
        return embedded_wordnet().multiword_nouns()
    lists = (read_term_list(path, settings.encoding) for path in _term_lists(settings))
    return [term for terms in lists for term in terms]


def _find_multiwords(build: Build, corpus: list[object]) -> None:
    settings = CountSettings(
        language=build.settings.language, min_word_count=build.settings.min_word_count
    )

    def rank(folder: Path) -> None:
        from harld.induce.thesaurus import build_thesaurus

        stop_words, jobs = language(settings.language).stop_words, build.settings.jobs
        sequences = druid.SequenceCorpus.over(_corpus(build, []), stop_words)
        counts, _ = count_corpus(sequences, settings, folder, jobs)
        nearest = ThesaurusSettings(neighbours=druid.NEIGHBOURS)
        alike, only = druid.comparable(counts)
        ranking = druid.rank_sequences(counts, build_thesaurus(alike, nearest, jobs, only))
        ranking.write_csv(folder / RANKING, separator="\t", float_precision=4)

    folder = build.stage("multiwords", [corpus, settings], rank)
    progress.note(f"The corpus's multiwords are ranked in {folder / RANKING}.")


def _found_multiwords(build: Build, listed: list[str]) -> list[str]:
    """The best of the ranking that are not listed already."""
    path = build.outputs["multiwords"] / RANKING
    ranking = pl.read_csv(path, separator="\t", infer_schema=False, glob=False)
    known = [term.lower() for term in listed]
    new = ranking.filter(
        ~pl.col("term").str.to_lowercase().is_in(known), pl.col("score").cast(pl.Float64) > 0
    )
    return new["term"].head(build.settings.find_multiwords).to_list()
