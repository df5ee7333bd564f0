import polars as pl

import harld
from harld.core.tables import Counts, Thesaurus
from harld.corpus.druid import rank_sequences
from harld.workspace.builds import current_build
from tests.support.samples import conllu, saved


def test_the_score_is_uniqueness_less_incompleteness():
    words = pl.DataFrame(
        {"lemma": ["hot dog", "York City", "pie", "tart"], "pos": ["MW", "MW", "NN", "NN"]}
    ).with_row_index("word")
    pairs = pl.DataFrame({"word": [0, 0, 1], "feature": [0, 1, 2], "count": [2, 1, 9]})
    counts = Counts(words=words.with_columns(frequency=10), pairs=pairs)
    edges = pl.DataFrame({"word": [0, 0, 0, 1], "neighbour": [2, 3, 1, 2], "score": 1})
    ranking = rank_sequences(counts, Thesaurus(counts.words, edges))
    assert ranking.select("term", "score").rows() == [
        ("hot dog", 2 / 3 - 0.2),
        ("York City", 1 / 3 - 0.9),
    ]


def test_a_term_that_stands_where_single_words_do_becomes_a_word(tmp_path):
    sentences = []
    for topic in "abc":
        for n in range(12):
            verb, end = f"{topic}v{n}//VERB/0/root", f"{topic}r{n}//ADV/1/advmod"
            sentences += [f"{verb} {topic}n{i}//NOUN/1/obj {end}" for i in range(8)]
            if topic == "a":
                sentences += [f"{verb} flux//NOUN/3/compound coils/coil/NOUN/1/obj {end}"]
                name = "Nova//PROPN/4/compound Port//PROPN/4/compound Bay//PROPN/1/obj"
                sentences += [f"{verb} {name} {end}"]
    path, out = saved(tmp_path, conllu(*sentences), "a.conllu"), tmp_path / "out"
    harld.build(path, out, find_multiwords=9, multiwords="none", until="counts", jobs=1)
    words = Counts.load(current_build(out).counts, "words").words
    terms = words.filter(pl.col("lemma").str.contains(" ")).select("lemma", "pos", "frequency")
    assert terms.rows() == [("Nova Port Bay", "NP", 12), ("flux coil", "NN", 12)]
