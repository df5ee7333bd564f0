"""Install spaCy's English pipeline into this environment, unless it is there.

It is not on PyPI, so it comes from conda-forge if micromamba or conda is on the PATH, and
otherwise from spaCy's downloader. Only building from text needs it, so a failure is not fatal.
"""

import importlib.util
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

MODEL = "en_core_web_sm"


def from_conda_forge(conda: str) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch, "model")
        options = [
            "--yes",
            "--quiet",
            "--no-deps",
            "--override-channels",
            "--channel",
            "conda-forge",
        ]
        # conda needs a Python in the environment to know where to unpack the package.
        packages = [f"spacy-model-{MODEL}=3.8", "python"]
        subprocess.run([conda, "create", *options, "--prefix", prefix, *packages], check=False)
        meta = next(prefix.rglob(f"{MODEL}/meta.json"), None)
        for folder in meta.parent.parent.glob(f"{MODEL}*") if meta else ():
            shutil.copytree(
                folder, Path(sysconfig.get_path("purelib"), folder.name), dirs_exist_ok=True
            )
    return meta is not None


def from_spacy() -> bool:
    return (
        subprocess.run([sys.executable, "-m", "spacy", "download", MODEL], check=False).returncode
        == 0
    )


if importlib.util.find_spec(MODEL) is None:
    conda = shutil.which("micromamba") or shutil.which("conda")
    if not (from_conda_forge(conda) if conda else from_spacy()):
        print(f"{MODEL} could not be installed. All but building from text works without it.")
