"""Usage: python -m benchmarks [NAME...] --data DIR --site DIR"""

import argparse
import importlib
import os
import platform
import tempfile
from pathlib import Path

from benchmarks.measuring import report

NAMES = (
    *("parsing", "thesaurus", "clustering", "shapes", "releasing"),
    *("querying", "documents", "pages", "commands", "scale", "large_counts", "large_corpus"),
)


def main():
    parser = argparse.ArgumentParser(description="Time harld beside its peers.")
    parser.add_argument("names", nargs="*", default=NAMES, help=f"any of {', '.join(NAMES)}")
    parser.add_argument(
        "--data", type=Path, default=Path("../shared/data"), help="holds corpus/ and counts/"
    )
    parser.add_argument("--site", type=Path, default=Path("wiki"), help="a published workspace")
    parser.add_argument("--scratch", type=Path, help="a folder to keep working files in")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"there is no benchmark {unknown.pop()}")
    options.corpus = options.data / "corpus"
    options.counts = options.data / "counts" / "word-feature.tsv.xz"
    options.hypernyms = options.data / "counts" / "hypernyms.tsv.xz"

    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    report("Work", "Peer", "harld", "Peer's figure", "Times faster", "Peak MB", "Agreement")
    report(*["---"] * 7)
    with tempfile.TemporaryDirectory() as temporary:
        options.scratch = (options.scratch or Path(temporary)).resolve()
        options.scratch.mkdir(parents=True, exist_ok=True)
        for name in options.names:
            importlib.import_module(f"benchmarks.{name}").run(options)


if __name__ == "__main__":
    main()
