"""Hearst patterns: cue words find a pair, and the parse extends it over a whole list."""

import re
from collections.abc import Iterator

import polars as pl

from harld.core.languages import HearstCues

# A term is one symbol: Noun, Adjective or other modifier, Determiner, Quote, comma, or a stop.
_PHRASE = re.compile(r"[,Q]{0,2}D?[ANQ]{0,6}N")
_NOUN_BEFORE = re.compile(r"N[,Q]{0,3}$")
_ROWS = pl.Schema({"row": pl.Int64, "hyper": pl.Int64})


def hearst_pairs(collapsed: pl.DataFrame, cues: HearstCues) -> pl.DataFrame:
    """One row a match: `lemma`, `pos`, `hyper_lemma`, `hyper_pos`.

    If the terms have a `word` and a `sense`, a match has those of both its sides too.
    """
    symbols = _symbols(collapsed)
    lists = collapsed.select("row", "first_conjunct")

    def whole_list(pairs: Iterator[tuple[int, int]]) -> pl.DataFrame:
        found = pl.DataFrame(list(pairs), _ROWS, orient="row")
        found = found.with_columns(lists["first_conjunct"].gather(found["row"]))
        members = lists.filter(pl.col("first_conjunct").is_in(found["first_conjunct"].implode()))
        return found.join(members.rename({"row": "member"}), on="first_conjunct")

    member, row = pl.col("member"), pl.col("row")
    after = whole_list(_hypernym_first(collapsed, symbols, cues)).filter(member >= row)
    before = whole_list(_hypernym_last(collapsed, symbols, cues)).filter(member < row)
    pairs = pl.concat(
        [
            after.select("hyper", row=member),
            before.select("hyper", row=member),
            _definitions(collapsed, cues),
        ]
    )
    names = pl.col("^(lemma|pos|word|sense)$")
    hyponyms = collapsed.select(names, "sentence")[pairs["row"]]
    hypernyms = collapsed.select(names.name.prefix("hyper_"), of="sentence")
    return (
        hyponyms.hstack(hypernyms[_past_kind_nouns(collapsed, pairs["hyper"], cues)])
        .filter(
            pl.col("pos").is_in(["NN", "NP"]),
            pl.col("hyper_pos") == "NN",
            pl.col("sentence") == pl.col("of"),
            pl.col("lemma") != pl.col("hyper_lemma"),
        )
        .drop("sentence", "of")
    )


def _symbols(terms: pl.DataFrame) -> str:
    upos, form, relation = pl.col("upos"), pl.col("form"), pl.col("relation")
    tests = {
        "N": pl.col("pos").is_in(["NN", "NP"]),
        "A": upos.is_in(["ADJ", "NUM"]) | (relation == "amod") | form.is_in(["-", "'s"]),
        "D": (upos == "DET") | (relation == "poss"),
        "Q": form.is_in(list('"“”„«»')),
        ",": form.is_in([",", "(", ":"]),
    }
    symbol = pl.coalesce(*(pl.when(test).then(pl.lit(s)) for s, test in tests.items()), pl.lit("."))
    return str(terms.select(symbol.str.join("")).item())


def _cue_spans(terms: pl.DataFrame, cues: list[str]) -> Iterator[tuple[int, int]]:
    lower = terms["lower"]
    for words in map(str.split, cues):
        starts = (lower.head(max(len(lower) - len(words) + 1, 0)) == words[0]).arg_true()
        for offset, word in enumerate(words[1:], 1):
            starts = starts.filter(lower.slice(offset).gather(starts) == word)
        yield from ((start, start + len(words)) for start in starts)


def _hypernym_first(
    terms: pl.DataFrame, symbols: str, cues: HearstCues
) -> Iterator[tuple[int, int]]:
    for start, stop in _cue_spans(terms, cues.hypernym_first):
        hypernym = _NOUN_BEFORE.search(symbols, max(start - 4, 0), start)
        if hypernym and (hyponym := _PHRASE.match(symbols, stop)):
            yield hyponym.end() - 1, hypernym.start()
    for opening, closing in cues.around_hypernym:
        closings = dict(_cue_spans(terms, [closing]))
        for _, stop in _cue_spans(terms, [opening]):
            hypernym = _PHRASE.match(symbols, stop)
            if not hypernym or hypernym.end() not in closings:
                continue
            if hyponym := _PHRASE.match(symbols, closings[hypernym.end()]):
                yield hyponym.end() - 1, hypernym.end() - 1


def _hypernym_last(
    terms: pl.DataFrame, symbols: str, cues: HearstCues
) -> Iterator[tuple[int, int]]:
    for _, stop in _cue_spans(terms, cues.hypernym_last):
        if hypernym := _PHRASE.match(symbols, stop):
            yield hypernym.end() - 1, hypernym.end() - 1


def _definitions(terms: pl.DataFrame, cues: HearstCues) -> pl.DataFrame:
    """The subject and predicate of "Y is a X", unless it is denied."""
    relation, lower = pl.col("relation"), pl.col("lower")
    children = terms.filter(pl.col("predicate").gather("head"))
    articles = children.filter(relation == "det", lower.is_in(cues.indefinite_articles))
    denials = children.filter(lower.is_in(cues.negations))
    subjects = children.filter(relation == "nsubj").join(articles, on="head", how="semi")
    return subjects.join(denials, on="head", how="anti").select(hyper="head", row="row")


def _past_kind_nouns(terms: pl.DataFrame, rows: pl.Series, cues: HearstCues) -> pl.Series:
    is_kind = pl.col("lemma").gather("head").is_in(cues.kind_nouns)
    named = terms.filter(is_kind & pl.col("relation").is_in(cues.kind_relations))
    named = named.unique("head", keep="first")
    return rows.replace(named["head"], named["row"])
