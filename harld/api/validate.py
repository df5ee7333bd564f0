"""Validating a release or an RDF file."""

from pathlib import Path

from harld.publish.validation.files import validate_files
from harld.publish.validation.releases import Report, validate_dump
from harld.workspace.releases import NTRIPLES, live_release, whole_release


def validate(target: Path | str, shapes: Path | str | None = None) -> Report:
    """Check a workspace's live release, or an RDF file, against harld's SHACL shapes or yours."""
    own_shapes = Path(shapes) if shapes else None
    if not Path(target).is_dir():
        return validate_files([Path(target)], own_shapes)
    release = live_release(target)
    if own_shapes:
        return validate_files(whole_release(release.dumps / NTRIPLES), own_shapes, release.iris)
    return validate_dump(release.dumps / NTRIPLES, release.iris)
