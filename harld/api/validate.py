"""Validating a release or an RDF file."""

from pathlib import Path

from harld.publish.validation.files import validate_files, validate_metadata
from harld.publish.validation.releases import validate_dump
from harld.publish.validation.report import Report
from harld.workspace.integrity import verify
from harld.workspace.releases import NTRIPLES, live_release, whole_release


def validate(target: Path | str, shapes: Path | str | None = None) -> Report:
    """Check a release or an RDF file with SHACL.

    Args:
        target: A workspace, whose live release is checked, or a .ttl, .nt, .rdf or .jsonld file.
        shapes: A file of your own shapes, to use in place of harld's.

    Returns:
        The number of triples and the first violations. It is true if the data conforms.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("form.ttl").write_text("<form> a <http://www.w3.org/ns/lemon/ontolex#Form> .")
        >>> [violation.message for violation in harld.validate("form.ttl").violations]
        ['needs exactly one spelling, with a language tag']
    """
    own_shapes = Path(shapes) if shapes else None
    if not Path(target).is_dir():
        return validate_files([Path(target)], own_shapes)
    release = live_release(target)
    verify(release, "dumps", read_all=True)
    if own_shapes:
        return validate_files(whole_release(release.dumps / NTRIPLES), own_shapes, release.iris)
    data = validate_dump(release.dumps / NTRIPLES, release.iris)
    return Report(data.triples, data.violations + validate_metadata(release).violations)
