"""Small WN-LMF files."""

import lzma
from xml.sax.saxutils import escape, quoteattr

HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
"""
# id, ILI id, lemmas, definition, hyponyms
GERMAN = [
    ("tier", "i35563", ["Tier"], "ein Lebewesen", ["nager"]),
    ("nager", "i47794", ["Nagetier"], "kleines Tier mit Nagezähnen", ["maus", "ratte", "hamster"]),
    ("maus", "i47795", ["Maus"], "den Ratten und Hamstern ähnliches Nagetier", []),
    ("ratte", "in", ["Ratte"], "großes Nagetier", []),
    ("hamster", "", ["Hamster"], "Nagetier mit Backentaschen", []),
    ("gerät", "", ["Gerät"], "ein Werkzeug", ["zeiger", "tastatur"]),
    ("zeiger", "i56410", ["Maus"], "Gerät neben Tastaturen", []),
    ("tastatur", "", ["Tastatur"], "Gerät mit Tasten", []),
]
GERMAN_SENSES = """Maus#NN\t0\tRatte#NN:0.9, Hamster#NN:0.8\tNagetier#NN:1
Maus#NN\t1\tTastatur#NN:0.9, Drucker#NN:0.8\tGerät#NN:1
Ratte#NN\t0\tMaus#NN:0.9, Hamster#NN:0.8\tNagetier#NN:1
Degu#NN\t0\tRatte#NN:0.9, Hamster#NN:0.8\tNagetier#NN:1
"""


def lexicon(name, language, synsets):
    lines = [f'<Lexicon id="{name}" label="Test" language="{language}" license="CC0" version="1">']
    for lemma in dict.fromkeys(lemma for _, _, lemmas, *_ in synsets for lemma in lemmas):
        number = len(lines)
        lines.append(f'<LexicalEntry id="e{number}">')
        lines.append(f'<Lemma writtenForm={quoteattr(lemma)} partOfSpeech="n"/>')
        own = [synset[0] for synset in synsets if lemma in synset[2]]
        lines += [f'<Sense id="e{number}-{s}" synset="{name}-{s}"/>' for s in own]
        lines.append("</LexicalEntry>")
    for synset, ili, _, definition, hyponyms in synsets:
        lines.append(f'<Synset id="{name}-{synset}" ili="{ili}" partOfSpeech="n">')
        lines += [f"<Definition>{escape(definition)}</Definition>"] * bool(definition)
        lines += [f'<SynsetRelation relType="hyponym" target="{name}-{h}"/>' for h in hyponyms]
        lines.append("</Synset>")
    return "\n".join([*lines, "</Lexicon>\n"])


def document(*lexicons):
    return HEAD + "".join(lexicons) + "</LexicalResource>\n"


def write_oewn_extract(path, source, words):
    """Open English WordNet's own XML for some words' entries and synsets."""
    text = lzma.decompress(source.read_bytes()).decode()
    head, *entries = text[: text.index("    <Synset ")].split("    <LexicalEntry ")
    entries = [e for e in entries if e.split('writtenForm="')[1].partition('"')[0] in words]
    ids = {part.partition('"')[0] for entry in entries for part in entry.split('synset="')[1:]}
    synsets = [s for s in text.split('    <Synset id="')[1:-1] if s.partition('"')[0] in ids]
    body = "    <LexicalEntry ".join([head, *entries]) + '    <Synset id="'.join(["", *synsets])
    path.write_text(body + "</Lexicon></LexicalResource>\n", encoding="utf-8")
    return path
