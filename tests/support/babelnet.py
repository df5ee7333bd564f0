"""A BabelNet stand-in: a part of the embedded WordNet, in BabelNet's RDF and JSON."""

from collections import defaultdict
from functools import cache

import polars as pl
from pyoxigraph import Literal

from harld.lexicon.model import embedded_wordnet
from tests.support import DATA
from tests.support.proxy import as_json

# In every gloss and synset, so that a leak can be searched for.
SECRET_GLOSS, SECRET_LEMMA = "zzgloss", "zzlemma"
_BN, _MODEL = "http://babelnet.org/rdf/", "http://babelnet.org/model/babelnet#"
_LEMON, _SKOS = "http://www.lemon-model.net/lemon#", "http://www.w3.org/2004/02/skos/core#"
_LABEL = "http://www.w3.org/2000/01/rdf-schema#label"


def babel_id(wordnet_id):
    return "s" + wordnet_id.replace("-s", "a").replace("-", "")


@cache
def synsets():
    """The lemmas, gloss and parents of each synset of the test inventory's words, and above."""
    wordnet, text = embedded_wordnet(), (DATA / "senses.tsv").read_text()
    words = pl.Series([text]).str.extract_all(r"\w[\w ]*#").explode().str.strip_chars_end("#")
    ids, lists = wordnet.synsets["id"], defaultdict(lambda: defaultdict(list))
    for name, rows in {
        "lemmas": wordnet.senses.select("synset", "lemma"),
        "words": wordnet.gloss_words.filter(example=False).select("synset", "word"),
        "parents": wordnet.parents,
    }.items():
        for synset, value in rows.iter_rows():
            lists[name][synset].append(value)
    wanted = wordnet.senses.filter(pl.col("lemma").is_in(words.implode()))["synset"].to_list()
    found = {}
    while wanted:
        synset = wanted.pop()
        wanted += lists["parents"][synset]
        found[babel_id(ids[synset])] = (
            [lemma.replace(" ", "_") for lemma in lists["lemmas"][synset]] + [SECRET_LEMMA],
            f'{SECRET_GLOSS} "é": {" ".join(lists["words"][synset])}',
            [babel_id(ids[parent]) for parent in lists["parents"][synset]],
        )
    return found


def ntriples():
    triples = []
    for name, (lemmas, gloss, parents) in synsets().items():
        synset = f"<{_BN}{name}>"
        triples.append((synset, f"{_MODEL}synsetID", Literal(f"bn:{name[1:]}")))
        triples += [(synset, f"{_SKOS}broader", f"<{_BN}{parent}>") for parent in parents]
        labels = [Literal(lemma, language="en") for lemma in lemmas]
        for number, label in enumerate([*labels, Literal(f"{lemmas[0]}o", language="it")]):
            entry, sense = f"<{_BN}{name}_{number}>", f"<{_BN}{name}_{number}/sense>"
            triples += [(entry, _LABEL, label), (entry, f"{_LEMON}sense", sense)]
            triples.append((sense, f"{_LEMON}reference", synset))
        for language, text in (("EN", gloss), ("IT", f"{SECRET_GLOSS} italiana")):
            definition = f"<{_BN}{name}_Gloss_{language}>"
            triples.append((synset, f"{_MODEL}definition", definition))
            triples.append((definition, f"{_LEMON}language", Literal(language)))
            triples.append((definition, f"{_MODEL}gloss", Literal(text)))
    return "".join(f"{subject} <{predicate}> {value} .\n" for subject, predicate, value in triples)


def api(path, parameters):
    if path.endswith("/getSynsetIds"):
        spellings = {parameters["lemma"].replace(" ", "_")}
        spellings.add(parameters["lemma"].replace(" ", "_").lower())
        names = [name for name, (lemmas, *_) in synsets().items() if spellings & set(lemmas)]
        return as_json([{"id": f"bn:{name[1:]}", "source": "BABELNET"} for name in names])
    lemmas, gloss, parents = synsets()["s" + parameters["id"].removeprefix("bn:")]
    if path.endswith("/getSynset"):
        senses = [{"properties": {"fullLemma": lemma, "language": "EN"}} for lemma in lemmas]
        return as_json({"senses": senses, "glosses": [{"gloss": gloss, "language": "EN"}]})
    edges = [("HYPERNYM", parent) for parent in parents] + [("OTHER", "s00001740n")]
    return as_json([{"pointer": {"relationGroup": k}, "target": f"bn:{to[1:]}"} for k, to in edges])
