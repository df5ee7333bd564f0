"""Disambiguating a visitor's text: a page, a JSON call, and NIF."""

import io
import json
import logging
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from harld.core.errors import HarldError
from harld.serve.messages import FORM, Refusal, Reply, Request, Route, json_reply
from harld.serve.negotiation import MEDIA_TYPES, negotiate
from harld.serve.site import Site

if TYPE_CHECKING:
    from harld.disambiguation.disambiguator import Annotation, Disambiguator

MAX_CHARACTERS = 20_000


def disambiguate(site: Site, request: Request) -> Reply:
    text = _text(request)
    if len(text) > MAX_CHARACTERS:
        reason = f"The text is over {MAX_CHARACTERS:,} characters long. Send it in parts."
        raise Refusal(413, reason)
    # A program that sends a text gets JSON unless it asks for something else.
    is_call = bool(text) or request.method == "POST"
    format = negotiate(request, *(("json", "html") if is_call else ("html", "json")), "ttl")
    words = list(_disambiguator(site).annotate(text)) if text.strip() else []
    if format == "json":
        return json_reply({"text": text, "words": [vars(word) for word in words]})
    if format == "ttl":
        from harld.disambiguation.annotations import write_nif

        write_nif(text, words, stream := io.BytesIO())
        return Reply(stream.getvalue(), MEDIA_TYPES["ttl"])
    return site.page("wsd.html", text=text, limit=MAX_CHARACTERS, **_marked(site, text, words))


def _text(request: Request) -> str:
    """The `text` of the address, a form or a JSON object, or else the whole body."""
    if request.media_type == "application/json":
        try:
            text = json.loads(request.text)["text"]
            return str(text.encode(errors="replace").decode())
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise Refusal(400, 'The body must be JSON such as {"text": "A mouse."}.') from error
    if request.body and request.media_type == "text/plain":
        return request.text
    if request.body and (request.media_type != FORM or "text" not in request.parameters):
        status = 400 if request.media_type == FORM else 415
        raise Refusal(status, "Send a form with the field text, text/plain or application/json.")
    return request.get("text")


@lru_cache(1)
def _disambiguator(site: Site) -> "Disambiguator":
    with site.preparing():
        from harld.disambiguation.disambiguator import Disambiguator
        from harld.lexicon.induced import Resource

        try:
            return Disambiguator(Resource.of(site.release))
        except HarldError as error:
            # The reason names the server's own folders, so only its log gets it.
            logging.getLogger(__name__).error("%s", error)
            raise Refusal(503, "This server lacks the model that wsd needs.") from error


def _marked(site: Site, text: str, words: "list[Annotation]") -> dict[str, Any]:
    """Each word with the text before it and its sense's relative IRI, and the text after all."""
    ends = [0, *(word.end for word in words)]
    marked = [
        (text[end : word.start], word, word.sense and word.sense.removeprefix(site.iris.base))
        for end, word in zip(ends, words, strict=False)
    ]
    return {"marked": marked, "rest": text[ends[-1] :]}


ROUTES = [Route("wsd", disambiguate, limited=True, menu="Disambiguate", reads="tables")]
