"""Write the tiny workspace that later versions of harld must open.

Run it once for a new workspace format. The fixture of a released format is never written again.
"""

import contextlib
import itertools
import shutil
import tempfile
from pathlib import Path

import harld
from harld.workspace.folder import CORRECTIONS, FORMAT

FIXTURE = Path(__file__).resolve().parent.parent / "tests" / "workspace" / f"format-{FORMAT}"
TOPICS = {
    "animals": (
        "mouse rat rabbit hamster squirrel otter",
        "fed chased trapped hunted",
        "furry wild timid",
    ),
    "devices": (
        "mouse keyboard printer monitor scanner modem",
        "unplugged repaired installed upgraded",
        "wireless cheap faulty",
    ),
}
TITLE = "rat-n-0\ttitle\trat (a rodent)\tA. Lexicographer\t2025-01-31\n"


def write_corpus(folder: Path) -> None:
    folder.mkdir()
    for topic, lists in TOPICS.items():
        triples = itertools.product(*map(str.split, lists))
        lines = (f"They {verb} the {adjective} {noun}.\n\n" for noun, verb, adjective in triples)
        (folder / f"{topic}.txt").write_text("".join(lines), encoding="utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        site = Path("site")
        write_corpus(Path("corpus"))
        site.mkdir()
        (site / CORRECTIONS).write_text(TITLE, encoding="utf-8")
        harld.build(
            "corpus", site, base_uri="https://example.org/", min_uses=20, examples=1, jobs=1
        )
        shutil.rmtree(FIXTURE, ignore_errors=True)
        # These are rebuilt on use, and a store's log names the machine that wrote it.
        derived = shutil.ignore_patterns("parsed", "encoded", "stages", "store", "index-*", ".*")
        shutil.copytree(site, FIXTURE, ignore=derived)


if __name__ == "__main__":
    main()
