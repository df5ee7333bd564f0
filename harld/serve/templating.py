"""What every template can use."""

from typing import TYPE_CHECKING

import jinja2
import pyoxigraph as ox

from harld.core.names import lemma_named
from harld.serve.negotiation import GRAPH_FORMATS, MEDIA_TYPES
from harld.serve.routes import all_routes
from harld.serve.wording import clue_phrase, part_of_speech

if TYPE_CHECKING:
    from harld.serve.site import Site


def environment_for(site: "Site") -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("harld.serve"),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "root": site.root,
        "base": site.iris.base,
        "prefixes": site.iris.prefixes,
        "settings": site.release.settings,
        "site_title": site.release.settings.title or "Word senses",
        "release": site.release.manifest,
        "menu": [route for route in all_routes().values() if route.menu],
        "graph_formats": GRAPH_FORMATS,
        "media_types": MEDIA_TYPES,
    }
    environment.filters |= {
        "href": site.href,
        "shorten": site.shorten,
        "lemma": lemma_named,
        "part_of_speech": part_of_speech,
        "clue_phrase": clue_phrase,
        "number": "{:,}".format,
    }
    environment.tests["iri"] = lambda term: isinstance(term, ox.NamedNode)
    environment.tests["literal"] = lambda term: isinstance(term, ox.Literal)
    return environment
