"""Adding counts up on disk, against a Counter."""

from collections import Counter

import pytest

from harld.core.settings.inputs import CountSettings
from harld.core.tables import tagged
from harld.corpus import conllu, count
from harld.corpus.shards import import_conllu


@pytest.mark.parametrize(("batch_bytes", "bucket_bytes"), [(1, 50_000), (10**9, 10**9)])
def test_counts_and_totals_however_the_work_is_cut(
    shared_data, tmp_path, monkeypatch, batch_bytes, bucket_bytes
):
    monkeypatch.setattr(conllu, "SHARD_TOKENS", 6000)
    monkeypatch.setattr(count, "_BATCH_BYTES", batch_bytes)
    monkeypatch.setattr(count, "_BUCKET_BYTES", bucket_bytes)
    treebank = shared_data / "treebanks" / "en_ewt-ud-dev.conllu.xz"
    shards = [shard.path for shard in import_conllu([treebank], tmp_path, "utf-8")]
    corpus = count.ParsedCorpus.of(shards, ["United States"])
    counts, _ = count.count_corpus(
        corpus, CountSettings(min_word_count=3, min_pair_count=2), tmp_path, jobs=2
    )

    terms = corpus.terms(shards)
    frequency = Counter(terms.drop_nulls("pos").select(tagged()).to_series())
    pairs = Counter(corpus.features(terms).select("word", "feature").iter_rows())
    word_totals = Counter(word for word, _ in pairs.elements())
    feature_totals = Counter(feature for _, feature in pairs.elements())
    words, features = counts.words.select(tagged()).to_series(), counts.features["name"]

    found = {(words[w], features[f]): n for w, f, n in counts.pairs.iter_rows()}
    assert found == {pair: n for pair, n in pairs.items() if n >= 2 and frequency[pair[0]] >= 3}
    assert counts.words["frequency"].to_list() == [frequency[word] for word in words]
    assert counts.word_totals["total"].to_list() == [word_totals[word] for word in words]
    assert counts.features["total"].to_list() == [feature_totals[name] for name in features]
    assert counts.grand_total.item() == pairs.total()
