"""Ranking a corpus's word sequences as terms."""

from pathlib import Path

from harld.core.languages import language
from harld.core.settings.inputs import CountSettings
from harld.core.settings.senses import ThesaurusSettings
from harld.corpus import druid
from harld.corpus.count import count_corpus
from harld.pipeline.corpus import RANKING, Corpus


def rank_multiwords(folder: Path, corpus: Corpus, *, jobs: int) -> None:
    from harld.induce.thesaurus import build_thesaurus

    settings = CountSettings(
        language=corpus.settings.language, min_word_count=corpus.settings.min_word_count
    )
    sequences = druid.SequenceCorpus.over(corpus.parsed, language(settings.language).stop_words)
    counts, _ = count_corpus(sequences, settings, folder, jobs)
    alike, only = druid.comparable(counts)
    thesaurus = build_thesaurus(alike, ThesaurusSettings(neighbours=druid.NEIGHBOURS), jobs, only)
    ranking = druid.rank_sequences(counts, thesaurus)
    ranking.write_csv(folder / RANKING, separator="\t", float_precision=4)
