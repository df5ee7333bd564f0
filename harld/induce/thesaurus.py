"""The distributional thesaurus (section 4.1)."""

from harld.induce.top_products import top_products
from harld.induce.weights import pmi, salient_pairs
from harld.matrices import binary, row_lengths, scale_rows, to_table, with_values
from harld.settings.senses import ThesaurusSettings
from harld.tables import Counts, Thesaurus


def build_thesaurus(counts: Counts, settings: ThesaurusSettings, jobs: int = 0) -> Thesaurus:
    pairs = salient_pairs(counts, settings, jobs)
    if settings.similarity == "shared":
        vectors = binary(pairs)
    else:
        # Counts of shared features make frequent words everyone's neighbour; the cosine doesn't.
        vectors = with_values(pairs, pmi(counts, pairs))
        vectors = scale_rows(vectors, row_lengths(vectors))
    similar = top_products(
        vectors, vectors.T.tocsr(), settings.neighbours, jobs, "Thesaurus", skip_diagonal=True
    )
    return Thesaurus(counts.words, to_table(similar, "word", "neighbour", "score"))
