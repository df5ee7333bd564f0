"""From a corpus and its counts to a sample of each word's uses, encoded."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from harld.core import progress
from harld.core.checksums import fingerprint
from harld.core.dense import as_bytes
from harld.core.tables import Counts
from harld.core.uses import Uses, is_clustered
from harld.corpus.count import ParsedCorpus
from harld.corpus.occurrences import WordIds
from harld.corpus.sampling import sample_uses, with_quotas
from harld.corpus.terms import source_name
from harld.encoder.models import Encoder
from harld.encoder.vectors import Places, encode
from harld.pipeline.corpus import Corpus
from harld.workspace.atomic import replacing
from harld.workspace.cluster import run_anywhere
from harld.workspace.code import code_fingerprint
from harld.workspace.stages import Output


@dataclass(frozen=True)
class Encoding:
    """An encoder, and the folder for what it has encoded."""

    encoder: Encoder
    folder: Path = field(compare=False)

    def saved(self, texts: list[str], places: Places) -> str:
        """The name of a file of the places' vectors and then the texts'. It is made only once."""
        code, numbers = code_fingerprint(encode.__module__), [one.tolist() for one in places]
        path = self.folder / f"{fingerprint(self.encoder, code, texts, numbers)}.npy"
        if not path.exists():
            vectors = [as_bytes(part) for part in encode(self.encoder, texts, places)]
            with replacing(path) as draft:
                np.save(draft, np.concatenate(vectors))
        return path.name


def make_uses(
    folder: Path,
    corpus: Corpus,
    counts: Output,
    encoding: Encoding,
    min_uses: int,
    *,
    jobs: int,
) -> None:
    counted, parsed = Counts.load(counts.folder, "words", "features"), corpus.parsed
    quotas = with_quotas(counted.words, is_clustered(min_uses))
    work = partial(_piece, parsed, corpus.text.sources, WordIds.of(counted), quotas, encoding)
    batches = parsed.batches()
    pieces = progress.track(run_anywhere(work, batches, jobs), "Encoding uses", len(batches))
    passages, uses, names = zip(*pieces, strict=True)
    firsts = np.cumsum([0, *map(len, passages)]).tolist()
    numbered = pl.concat(
        some.with_columns(piece=piece, passage=pl.col("passage") + firsts[piece])
        for piece, some in enumerate(uses)
    )
    # A passage that the corpus repeats, such as a footer, is one use and not a meaning.
    place = ["word", "lot", "start"]
    numbered = numbered.sort(*place, "passage").filter(pl.struct(place).is_first_distinct())
    Uses(
        passages=pl.concat(passages).with_row_index("passage"),
        uses=numbered.with_row_index("use"),
        pieces=pl.DataFrame({"name": names}).with_row_index("piece"),
    ).save(folder)


def _piece(
    corpus: ParsedCorpus,
    sources: dict[Path, str],
    ids: WordIds,
    quotas: pl.DataFrame,
    encoding: Encoding,
    batch: list[Path],
) -> tuple[pl.DataFrame, pl.DataFrame, str]:
    passages, uses = sample_uses(corpus, corpus.terms(batch), ids, quotas)
    places = Places(*(uses[column].to_numpy() for column in ("passage", "start", "end")))
    name = encoding.saved(passages["text"].to_list(), places)
    source = source_name(batch, sources)
    uses = uses.drop("needed", "welcome").with_columns(
        word_row=pl.int_range(pl.len(), dtype=pl.UInt32), passage_row=pl.col("passage") + len(uses)
    )
    return passages.select("text", "terms", "is_whole", "words", source=source), uses, name
