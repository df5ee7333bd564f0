"""Write the tiny workspace that later versions of harld must open.

Run it once for a new workspace format. The fixture of a released format is never written again.
"""

import contextlib
import shutil
import tempfile
from pathlib import Path

import harld
from harld.workspace.folder import CORRECTIONS, FORMAT

FIXTURE = Path(__file__).resolve().parent.parent / "tests" / "workspace" / f"format-{FORMAT}"
ANIMAL = "rat#NN, rabbit#NN, hamster#NN, squirrel#NN, rodent#NN\tanimal#NN"
DEVICE = "keyboard#NN, trackball#NN, joystick#NN, printer#NN, cursor#NN\tdevice#NN"
COWARD = "coward#NN, weakling#NN, wimp#NN\tperson#NN"
TITLE = "mouse-n-1\ttitle\tmouse (for computers)\tA. Lexicographer\t2025-01-31\n"


def publish(site: Path, *clusters: str) -> None:
    rows = (f"mouse#NN\t{cid}\t{cluster}\n" for cid, cluster in enumerate(clusters))
    Path("senses.tsv").write_text("".join(rows), encoding="utf-8")
    harld.build("senses.tsv", site, from_="senses", base_uri="https://example.org/")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        site = Path("site")
        publish(site, ANIMAL, DEVICE, COWARD)
        (site / CORRECTIONS).write_text(TITLE, encoding="utf-8")
        publish(site, DEVICE, ANIMAL)
        shutil.rmtree(FIXTURE, ignore_errors=True)
        # These are rebuilt on use, and a store's log names the machine that wrote it.
        derived = shutil.ignore_patterns("stages", "store", "index-*", ".*")
        shutil.copytree(site, FIXTURE, ignore=derived)


if __name__ == "__main__":
    main()
