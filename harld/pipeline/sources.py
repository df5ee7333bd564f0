"""The ways into a build: each turns the inputs into the earliest tables that they allow."""

from functools import cache
from pathlib import Path

from harld.corpus.count import ParsedCorpus, count_corpus
from harld.corpus.parse import model_version
from harld.corpus.shards import import_conllu, parse_text
from harld.errors import HarldError
from harld.files import extension, list_files, read_lines
from harld.formats.counts import read_counts, read_hypernyms
from harld.formats.senses import read_senses
from harld.languages import primary_subtag
from harld.lexicon.model import embedded_wordnet
from harld.pipeline.context import Build
from harld.settings import Settings
from harld.settings.inputs import CountSettings
from harld.workspace import checksum


def read_inputs(build: Build, files: list[Path]) -> None:
    """Provide `counts` or `imported` senses, and `hypernyms` where there are any."""
    settings, encoding = build.settings, build.settings.encoding
    kind = settings.from_ or _kind_of(files)
    read = [kind, build.register(files), encoding]
    if settings.hypernyms:
        tables = list_files([settings.hypernyms])
        depends_on = [build.register(tables), encoding]
        build.stage("hypernyms", depends_on, lambda to: read_hypernyms(tables, encoding).save(to))
    if kind == "senses":
        build.stage("imported", read, lambda to: read_senses(files, encoding).save(to))
    elif kind == "counts":
        build.stage("counts", read, lambda to: read_counts(files, encoding).save(to))
    else:
        _count_corpus(build, files, kind, read)


def _kind_of(files: list[Path]) -> str:
    kinds = {"conllu" if extension(path) == ".conllu" else "text" for path in files}
    if len(kinds) > 1:
        raise HarldError("The inputs mix CoNLL-U with other files. Name files of one kind.")
    return kinds.pop()


def _count_corpus(build: Build, files: list[Path], kind: str, read: list[object]) -> None:
    settings, parsed = build.settings, build.workspace.parsed

    @cache
    def shards() -> list[Path]:
        if kind == "conllu":
            found = import_conllu(files, parsed, settings.encoding)
        else:
            found = parse_text(files, parsed, settings.model, settings.encoding, settings.jobs)
        if not found:
            raise HarldError(f"There is no text in {files[0]}. Check the file, and --from.")
        return found

    def count(folder: Path) -> None:
        for tables in count_corpus(parsed_corpus(build), settings, folder, settings.jobs):
            tables.save(folder)

    build.shards = shards
    parser = model_version(settings.model) if kind == "text" else None
    listed = None if settings.multiwords in ("wordnet", "none") else checksum(_term_list(settings))
    folder = build.stage("counts", [read, parser, listed, CountSettings.of(settings)], count)
    build.outputs.setdefault("hypernyms", folder)


def parsed_corpus(build: Build) -> ParsedCorpus:
    if build.shards is None:
        raise HarldError("Examples come from text or CoNLL-U, and this build has neither.")
    return ParsedCorpus.of(build.shards(), _multiwords(build.settings))


def _multiwords(settings: Settings) -> list[str]:
    if settings.multiwords == "none":
        return []
    if settings.multiwords == "wordnet":
        is_english = primary_subtag(settings.language) == "en"
        return embedded_wordnet().multiword_nouns() if is_english else []
    return [
        " ".join(line.split()) for _, line in read_lines(_term_list(settings), settings.encoding)
    ]


def _term_list(settings: Settings) -> Path:
    return list_files([Path(settings.multiwords)])[0]
