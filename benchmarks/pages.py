"""The time within which 99% of pages and searches answer, with 16 clients."""

from urllib.parse import quote, urlencode

from benchmarks.measuring import state
from benchmarks.querying import shuffled_senses
from benchmarks.servers import harld_server, load
from harld.core.names import word_name
from harld.workspace.releases import live_release

CLIENTS = 16
SECONDS = 4


def run(options):
    senses = shuffled_senses(live_release(options.site))
    lemmas = [lemma for lemma, _, _ in senses]

    def searches(texts):
        return ["/search?" + urlencode({"q": text}) for text in texts]

    pages = {
        "entry pages": [
            quote(f"/doc/entry/{word_name(lemma, pos)}.html") for lemma, pos, _ in senses
        ],
        "sense pages": [
            quote(f"/doc/sense/{word_name(w, pos)}-{cid}.html") for w, pos, cid in senses
        ],
        "search": searches(lemmas),
        "search, misspelt": searches(f"{lemma[:2]}q{lemma[2:]}" for lemma in lemmas),
        "suggestions": searches(lemma[:3] for lemma in lemmas),
    }
    with harld_server(options.site) as url:
        for name, paths in pages.items():
            accept = "application/json" if name == "suggestions" else "text/html"
            loads = [
                load(url, paths[turn :: options.repeats], accept, CLIENTS, SECONDS, options.scratch)
                for turn in range(options.repeats)
            ]
            errors = sum(x.errors for x in loads)
            remark = f"{loads[-1].requests_a_second:,.0f} requests/s, {errors} errors"
            state(
                f"{name}, 99th percentile",
                [x.slowest_percent_ms for x in loads],
                "ms",
                remark=remark,
            )
