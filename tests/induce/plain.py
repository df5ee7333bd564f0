"""Section 4 of the paper in plain Python, on dictionaries, and tables made from the same."""

import math
from collections import Counter, defaultdict

import polars as pl

from harld.core.tables import Counts, HypernymCounts, Inventory, Thesaurus


def lmi(counts):
    """`counts` maps (word, feature) to a count."""
    words, features = Counter(), Counter()
    for (word, feature), count in counts.items():
        words[word] += count
        features[feature] += count
    total = words.total()
    return {
        (w, f): n * math.log2(total * n / (words[w] * features[f])) for (w, f), n in counts.items()
    }


def salient(counts, per_word, per_feature):
    weights = {pair: weight for pair, weight in lmi(counts).items() if weight > 0}

    def top(side, limit):
        taken = Counter()
        for pair in sorted(weights, key=lambda pair: (-weights[pair], pair)):
            taken[pair[side]] += 1
            if taken[pair[side]] <= limit:
                yield pair

    return {pair: weights[pair] for pair in set(top(0, per_word)) & set(top(1, per_feature))}


def by_word(weights):
    vectors = defaultdict(dict)
    for (word, feature), weight in weights.items():
        vectors[word][feature] = weight
    return vectors


def ranked(scores, limit=None):
    return sorted(((k, v) for k, v in scores.items() if v > 0), key=lambda p: (-p[1], p[0]))[:limit]


def thesaurus(weights, limit):
    vectors = by_word(weights)
    lists = {
        word: ranked({o: len(own.keys() & vectors[o]) for o in vectors if o != word}, limit)
        for word, own in vectors.items()
    }
    return {word: neighbours for word, neighbours in lists.items() if neighbours}


def ego_network(lists, word, size, edges):
    nodes = [neighbour for neighbour, _ in lists[word][:size]]
    graph = {node: {} for node in nodes}
    for node in nodes:
        for other, score in lists.get(node, [])[:edges]:
            if other in graph:
                graph[node][other] = graph[other][node] = max(score, graph[node].get(other, 0))
    return graph


def splitmix(state):
    while True:
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        z = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        yield z ^ z >> 31


def chinese_whispers(graph, seed):
    labels = {node: number for number, node in enumerate(graph)}
    order, draws = list(graph), splitmix(seed)
    for _ in range(20):
        for i in range(len(order) - 1, 0, -1):
            j = (next(draws) >> 32) * (i + 1) >> 32
            order[i], order[j] = order[j], order[i]
        for node in order:
            votes = Counter()
            for other, weight in graph[node].items():
                votes[labels[other]] += weight
            if votes and max(votes.values()) > votes[labels[node]]:
                labels[node] = ranked(votes)[0][0]
    return {frozenset(n for n in graph if labels[n] == label) for label in labels.values()}


def hypernyms(cluster, isas):
    """`cluster` maps members to weights, and `isas` (word, hypernym) to a frequency."""
    relevance, coverage = Counter(), Counter()
    for (word, hypernym), frequency in isas.items():
        if word in cluster:
            relevance[hypernym] += cluster[word] * frequency
            coverage[hypernym] += min(frequency, 1)
    return {hypernym: relevance[hypernym] * coverage[hypernym] for hypernym in relevance}


def cosine(one, other):
    product = sum(weight * other.get(key, 0) for key, weight in one.items())
    return product / math.hypot(*one.values()) / math.hypot(*other.values())


def disambiguate(cluster, word, senses):
    """Algorithm 1. `senses` maps (word, cid) to a cluster."""
    context, chosen = cluster | {word: 1.0}, {}
    for member in cluster:
        fits = ranked({cid: cosine(context, c) for (w, cid), c in senses.items() if w == member})
        chosen[member] = fits[0][0] if fits else None
    return chosen


def clues(cluster, weights):
    """Equation 2."""
    mean = Counter()
    for (word, feature), weight in weights.items():
        if word in cluster:
            mean[feature] += cluster[word] * weight / sum(cluster.values())
    return dict(mean)


def words_table(names, frequencies=None):
    """Names are `lemma` or `lemma#POS`. Returns the table, and each name's id."""
    ids = {name: number for number, name in enumerate(sorted(set(names)))}
    rows = [(i, *n.partition("#")[::2], (frequencies or {}).get(n)) for n, i in ids.items()]
    return pl.DataFrame(rows, ["word", "lemma", "pos", "frequency"], orient="row"), ids


def names_of(words):
    return [f"{lemma}#{pos}" if pos else lemma for lemma, pos in words["lemma", "pos"].iter_rows()]


def counts_table(counts):
    totals = Counter()
    for (word, _), count in counts.items():
        totals[word] += count
    words, ids = words_table(totals, totals)
    rows = [(ids[word], name, count) for (word, name), count in counts.items()]
    pairs = pl.DataFrame(rows, ["word", "name", "count"], orient="row")
    features = (
        pairs.group_by("name").agg(total=pl.sum("count")).sort("name").with_row_index("feature")
    )
    return Counts(
        words=words,
        features=features,
        pairs=pairs.join(features, on="name").sort("word", "feature"),
        word_totals=words.select("word", total="frequency"),
        grand_total=pairs.select(total=pl.sum("count")),
    )


def thesaurus_table(lists, frequencies=None):
    names = [*lists, *(name for row in lists.values() for name, _ in row)]
    words, ids = words_table(names, frequencies)
    rows = [(ids[w], ids[n], float(score)) for w in sorted(lists) for n, score in lists[w]]
    return Thesaurus(words, pl.DataFrame(rows, ["word", "neighbour", "score"], orient="row"))


def inventory_table(senses, isas=None):
    """`senses` and `isas` map (word, cid) to a cluster."""
    keys, lists = sorted(senses), [*senses.values(), *(isas or {}).values()]
    words, ids = words_table([word for word, _ in keys] + [name for c in lists for name in c])

    def edges(clusters):
        rows = [
            (sense, ids[name], None, float(weight))
            for sense, key in enumerate(keys)
            for name, weight in ranked(clusters.get(key, {}))
        ]
        return pl.DataFrame(rows, ["sense", "word", "target", "weight"], orient="row")

    rows = [
        (sense, ids[word], cid, True, 1.0, None, None) for sense, (word, cid) in enumerate(keys)
    ]
    return Inventory(
        words=words,
        senses=pl.DataFrame(rows, Inventory().senses.drop("is_instance").schema, orient="row"),
        related=edges(senses),
        hypernyms=edges(isas or {}),
    )


def isas_table(isas):
    rows = [
        (*w.partition("#")[::2], *h.partition("#")[::2], float(n)) for (w, h), n in isas.items()
    ]
    return HypernymCounts(pl.DataFrame(rows, HypernymCounts().isas.schema, orient="row"))


def lists_of(table):
    names, lists = names_of(table.words), defaultdict(list)
    for word, neighbour, score in table.neighbours.iter_rows():
        lists[names[word]].append((names[neighbour], score))
    return dict(lists)


def clusters_of(inventory, table="related", value="weight"):
    """Each (word, cid)'s related terms, hypernyms or clues, in their order."""
    names = names_of(inventory.words)
    keys = [(names[word], cid) for word, cid in inventory.senses["word", "cid"].iter_rows()]
    found = {key: {} for key in keys}
    for row in getattr(inventory, table).iter_rows(named=True):
        name = row["feature"] if table == "clues" else names[row["word"]]
        found[keys[row["sense"]]][name] = row[value]
    return found
