"""harld: word senses induced from a corpus, linked to wordnets, published as Linked Data.

Each command is a function here. They load on first use, so that importing harld is instant.
"""

import importlib
from typing import Any

from harld.core.errors import HarldError, InputError

_HOME_OF = {
    "Disambiguator": "harld.disambiguation.disambiguator",
    "build": "harld.pipeline.build",
    "build_demo": "harld.pipeline.build",
    "check_babelnet": "harld.lexicon.babelnet.check",
    "diff": "harld.api.diff",
    "draw_sheet": "harld.evaluate.sheet",
    "evaluate_lexical_sample": "harld.evaluate.lexical_sample",
    "evaluate_pruning": "harld.evaluate.pruning",
    "evaluate_stability": "harld.evaluate.stability",
    "evaluate_subtrees": "harld.evaluate.taxonomies",
    "evaluate_taxonomy": "harld.evaluate.taxonomies",
    "evaluate_workspace": "harld.evaluate.run",
    "evaluate_wsd": "harld.evaluate.all_words",
    "export": "harld.api.export",
    "list_releases": "harld.api.releases",
    "lod_cloud": "harld.publish.lod_cloud",
    "prune": "harld.api.releases",
    "query": "harld.api.query",
    "rollback": "harld.api.releases",
    "run_server": "harld.serve.server",
    "score_sheet": "harld.evaluate.verdicts",
    "show": "harld.api.show",
    "taxonomy": "harld.taxonomies.induce",
    "validate": "harld.api.validate",
    "wsd": "harld.disambiguation.disambiguator",
}

__all__ = ["HarldError", "InputError", *_HOME_OF]


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'harld' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOME_OF[name]), name)


def __dir__() -> list[str]:
    return __all__
