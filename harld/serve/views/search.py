"""Finding words, whatever their case, accents or inflection."""

import difflib
import string

from harld.core.names import lemma_named
from harld.publish.site.reader import Index, Word
from harld.publish.site.search_key import search_key
from harld.serve.messages import Reply, Request, Route, json_reply
from harld.serve.negotiation import negotiate
from harld.serve.site import Site
from harld.serve.wording import part_of_speech

_RESULTS, _SUGGESTIONS = 30, 8
_LONGEST_KEY, _LONGEST_TO_RESPELL = 500, 24


def search(site: Site, request: Request) -> Reply:
    text = request.get("q")
    if negotiate(request, "html", "json") == "html":
        return results_page(site, text)
    key = search_key(text[:_LONGEST_KEY])
    words = _matches(site.index, key, _SUGGESTIONS) or _near(site.index, key)
    return json_reply(
        [
            {
                "lemma": lemma_named(word.name),
                "pos": part_of_speech(word.name),
                "senses": word.senses,
                "uri": site.iris.base + word.name,
                "page": f"{site.root}doc/{word.name}.html",
            }
            for word in words
        ]
    )


def results_page(site: Site, text: str, status: int = 200, missing: str | None = None) -> Reply:
    text = text[:_LONGEST_KEY].strip()
    key = search_key(text)
    matches = _matches(site.index, key, _RESULTS + 1)
    is_known = bool(site.index.words_spelt([key], 1))
    near = [] if is_known else [word for word in _near(site.index, key) if word not in matches]
    return site.page(
        "search.html",
        status,
        q=text,
        missing=missing,
        matches=matches[:_RESULTS],
        has_more=len(matches) > _RESULTS,
        near=near,
        titles=site.index.titles(word.name for word in matches + near),
    )


def _matches(index: Index, key: str, limit: int) -> list[Word]:
    """The words so spelt, then those that start so."""
    words = index.words_spelt([key], limit) + index.words_starting(key, limit) if key else []
    return list(dict.fromkeys(words))[:limit]


def _near(index: Index, key: str) -> list[Word]:
    """Words one slip of the finger away; failing that, the most alike of those that start alike."""
    if not 1 < len(key) <= _LONGEST_TO_RESPELL:
        return []
    alike = {
        word: search_key(lemma_named(word.name))
        for head in (key[:3], key[:2])
        for word in index.words_starting(head, 40)
    }
    letters = set(string.ascii_lowercase if key.isascii() else "".join([key, *alike.values()]))
    if words := index.words_spelt(_slips(key, letters | {" "}), _SUGGESTIONS):
        return words
    close = difflib.get_close_matches(key, set(alike.values()), _SUGGESTIONS, cutoff=0.65)
    return [word for one in close for word in alike if alike[word] == one][:_SUGGESTIONS]


def _slips(key: str, letters: set[str]) -> set[str]:
    slips = set()
    for cut in range(len(key) + 1):
        left, right = key[:cut], key[cut:]
        slips |= {left + right[1:], left + right[1:2] + right[:1] + right[2:]}
        slips |= {left + letter + rest for letter in letters for rest in (right, right[1:])}
    return slips - {key}


ROUTES = [Route("search", search)]
