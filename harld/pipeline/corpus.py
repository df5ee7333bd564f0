"""A corpus as the stages take it: its files, and all that decides how they are read as terms."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import polars as pl

from harld.core.errors import HarldError
from harld.core.exclusion import Exclusion
from harld.core.languages import language, primary_subtag
from harld.core.settings.inputs import CountSettings
from harld.corpus.count import ParsedCorpus
from harld.corpus.lemmas import NO_MENDS, mend_lemmas
from harld.corpus.models import Parser
from harld.corpus.multiwords import Multiwords, read_term_list
from harld.corpus.shards import Shard, import_conllu, parse_text
from harld.corpus.trigrams import TokenizedCorpus, TrigramCorpus
from harld.corpus.untagged import find_stems
from harld.lexicon.model import Lexicon, embedded_wordnet
from harld.workspace.inputs import InputFiles
from harld.workspace.stages import Output

RANKING = "ranking.tsv"


@dataclass(frozen=True)
class Text:
    """Files of text with their parser or, with no parser, of CoNLL-U."""

    files: InputFiles
    encoding: str
    parser: Parser | None
    folder: Path = field(compare=False)  # of the parsed shards
    jobs: int = field(compare=False)

    @cached_property
    def shards(self) -> list[Shard]:
        """The parsed shards. Those that no earlier build has left are parsed now."""
        paths = self.files.paths
        if self.parser:
            found = parse_text(paths, self.folder, self.parser, self.encoding, self.jobs)
        else:
            found = import_conllu(paths, self.folder, self.encoding)
        if not found:
            raise HarldError(f"There is no text in {paths[0]}. Check the file, and --from.")
        return found

    @property
    def sources(self) -> dict[Path, str]:
        """The name of each shard's file. Of two files with the same text, the first counts."""
        return dict(reversed(self.shards))


@dataclass(frozen=True)
class Corpus:
    text: Text
    settings: CountSettings
    exclusion: Exclusion
    term_lists: InputFiles | None = None
    ranking: Output | None = None  # of the multiwords that were found in it

    @cached_property
    def parsed(self) -> ParsedCorpus:
        return replace(self._whole(), exclusion=self.exclusion)

    def _whole(self) -> ParsedCorpus:
        multiwords = self._listed_multiwords()
        multiwords += self._found_multiwords(multiwords)
        shards, settings = [shard.path for shard in self.text.shards], self.settings
        if settings.features == "dependency":
            return ParsedCorpus.of(shards, multiwords, self._mends(shards))
        listed, joint = Multiwords(multiwords), settings.joint_trigrams
        if pl.read_parquet(shards[0], n_rows=1, glob=False)["upos"].item():
            return TrigramCorpus(shards, listed, self._mends(shards), joint)
        known = language(settings.language)
        stems = find_stems(shards, known)
        return TokenizedCorpus(shards, listed, NO_MENDS, joint, language=known, stems=stems)

    @property
    def _is_english(self) -> bool:
        return primary_subtag(self.settings.language) == "en"

    def _mends(self, shards: list[Path]) -> pl.DataFrame:
        if not (self._is_english or self.text.parser):
            # The file attests its own lemmas, which in many languages are rare as forms.
            return NO_MENDS
        lexicon = embedded_wordnet() if self._is_english else Lexicon()
        return mend_lemmas(shards, language(self.settings.language), lexicon)

    def _listed_multiwords(self) -> list[str]:
        if self.settings.multiwords == "wordnet" and self._is_english:
            return embedded_wordnet().multiword_nouns()
        paths = self.term_lists.paths if self.term_lists else []
        return [term for path in paths for term in read_term_list(path, self.text.encoding)]

    def _found_multiwords(self, listed: list[str]) -> list[str]:
        """The best of the ranking that are not listed already."""
        if not self.ranking:
            return []
        path = self.ranking.folder / RANKING
        ranking = pl.read_csv(path, separator="\t", infer_schema=False, glob=False)
        known = [term.lower() for term in listed]
        new = ranking.filter(
            ~pl.col("term").str.to_lowercase().is_in(known), pl.col("score").cast(pl.Float64) > 0
        )
        return new["term"].head(self.settings.find_multiwords).to_list()
