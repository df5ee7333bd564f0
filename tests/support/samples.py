"""A small file of each kind, and what its reader makes of it as plain values."""

import dataclasses

import polars as pl

from harld.corpus.conllu import read_conllu
from harld.corpus.text import read_paragraphs
from harld.formats.counts import read_counts
from harld.formats.hypernyms import read_hypernyms
from harld.formats.senses import read_senses
from harld.formats.thesaurus import read_thesaurus
from harld.formats.vectors import read_vectors


def conllu(*sentences):
    """Sentences of `form/lemma/UPOS/head/relation` words, as CoNLL-U."""
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            form, lemma, upos, head, relation = word.split("/")
            fields = (number, form, lemma or form, upos, "_", "_", head, relation, "_", "_")
            lines.append("\t".join(map(str, fields)))
        lines.append("")
    return "\n".join(lines)


SAMPLES = {
    "text": "The café opens at nine every day.\nIts owner, a naïve man, keeps two cats.\n",
    "conllu": "# text = Cafés open\n" + conllu("Cafés/café/NOUN/2/nsubj open//VERB/0/root") * 2,
    "counts": "café#NN\topen#VB#-nsubj\t3\nbar#NN\topen#VB#-nsubj\t2\nbar#NN\tnaïve#JJ#amod\t1\n",
    "thesaurus": "café\tcafé\t1\ncafé\tbar\t0.5\nbar\tbar\t1\nbar\tpub\t0.25\nbar\tcafé\t0.5\n",
    "hypernyms": "hyponym\thypernym\tfreq\ncafé\tplace\t3\nbar\tplace\t2\n",
    "senses": "word\tcid\tcluster\tisas\ncafé\t0\tbar#1:0.5,pub#0:0.2\tplace#0:1\n"
    "bar\t1\tcafé#0:0.5,inn#?:0.1\t\n",
    "vectors": "3 3\ncafé 0.5 -0.25 1\nbar 0.5 0 1e-1\npub 1 2 3\n",
    "sense-vectors": "3 3\ncafé#0 0.5 -0.25 1\nbar#1 0.5 0 1e-1\nbar#2 1 2 3\n",
}


def _plain(tables):
    values = (getattr(tables, field.name) for field in dataclasses.fields(tables))
    return [value.rows() if isinstance(value, pl.DataFrame) else value.tolist() for value in values]


READERS = {
    "text": lambda files: [text for path in files for text in read_paragraphs(path)],
    "conllu": lambda files: [shard.rows() for path in files for shard in read_conllu(path)],
    "counts": lambda files: _plain(read_counts(files)),
    "thesaurus": lambda files: _plain(read_thesaurus(files)),
    "hypernyms": lambda files: _plain(read_hypernyms(files)),
    "senses": lambda files: _plain(read_senses(files)),
    "vectors": lambda files: _plain(read_vectors(files, "utf-8", 100, of_senses=False)),
    "sense-vectors": lambda files: _plain(read_vectors(files, "utf-8", 100, of_senses=True)),
}


def saved(folder, text, name="file"):
    path = folder / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path
