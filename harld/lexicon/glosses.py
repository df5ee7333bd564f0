"""Turning definitions and examples into bags of lemmas."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable
from functools import cache

import polars as pl

from harld.core.languages import language, primary_subtag
from harld.lexicon.model import Lexicon

TEXTS = {"synset": pl.UInt32, "example": pl.Boolean, "text": pl.String}
_WORD = r"\p{L}[\p{L}\p{M}\d]*(?:-[\p{L}\p{M}\d]+)*"
_SNOWBALL = {
    "ar": "arabic",
    "da": "danish",
    "de": "german",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "hu": "hungarian",
    "it": "italian",
    "nb": "norwegian",
    "nl": "dutch",
    "no": "norwegian",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
}


def with_gloss_words(
    lexicon: Lexicon, texts: pl.DataFrame, dictionary: Lexicon | None = None
) -> Lexicon:
    """Add the words of these `TEXTS`, each as the commonest lemma in `dictionary` that it may be.

    The dictionary is the lexicon itself, unless that is only an extract.
    """
    stop_words, word = list(language(lexicon.language).stop_words), pl.col("word")
    words = (
        texts.select("synset", "example", word=pl.col("text").str.to_lowercase())
        .with_columns(word.str.extract_all(_WORD))
        .explode("word")
        .filter(word.is_not_null() & ~word.is_in(stop_words))
    )
    if words.is_empty():
        return lexicon
    forms = words["word"].unique()
    lemmas = list(map(_lemmatizer(dictionary or lexicon), forms))
    bags = (
        words.with_columns(word.replace_strict(forms, lemmas))
        .filter(~word.is_in(stop_words))
        .group_by("synset", "word")
        .agg(pl.col("example").all())
    )
    return dataclasses.replace(lexicon, gloss_words=bags.sort("synset", "example", "word"))


def _lemmatizer(lexicon: Lexicon) -> Callable[[str], str]:
    senses = lexicon.senses.join(lexicon.synsets.select("synset", "part"), on="synset")
    senses = senses.with_columns(pl.col("lemma").str.to_lowercase()).unique(["synset", "lemma"])
    use = dict(senses.group_by("lemma").agg((pl.col("count") + 1).sum()).iter_rows())
    irregular = defaultdict(list)
    for form, part, lemma in lexicon.irregular_forms.iter_rows():
        irregular[form.lower(), part].append(lemma.lower())
    known = set(senses.select("lemma", "part").iter_rows())
    regular = _regular_lemmas(primary_subtag(lexicon.language), known)

    def lemma_of(form: str) -> str:
        lemmas = {
            lemma
            for part in "nvar"
            for lemma in (form, *(irregular.get((form, part)) or regular(form, part)))
            if (lemma, part) in known
        }
        return max(sorted(lemmas), key=use.__getitem__, default=form)

    return lemma_of


def _regular_lemmas(tag: str, known: set[tuple[str, str]]) -> Callable[[str, str], list[str]]:
    """What a form may be a regular inflection of: by WordNet's rules, or by sharing its stem."""
    if tag == "en":
        from nltk.corpus.reader.wordnet import WordNetCorpusReader

        rules = WordNetCorpusReader.MORPHOLOGICAL_SUBSTITUTIONS
        return lambda form, part: [
            form.removesuffix(old) + new for old, new in rules[part] if form.endswith(old)
        ]
    if tag not in _SNOWBALL:
        return lambda form, part: []
    from nltk.stem import SnowballStemmer

    stem, lemmas = cache(SnowballStemmer(_SNOWBALL[tag]).stem), {lemma for lemma, _ in known}
    by_stem = defaultdict(list)
    for lemma in lemmas:
        by_stem[stem(lemma)].append(lemma)
    return lambda form, part: [] if form in lemmas else by_stem.get(stem(form), [])
