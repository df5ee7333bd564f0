"""Preparing a site for the LOD cloud."""

from pathlib import Path

from harld.publish.lod_cloud import Submission, submission_of
from harld.workspace.releases import live_release


def lod_cloud(workspace: Path | str) -> Submission:
    """Check the live release against the cloud's criteria. Nothing is contacted.

    Args:
        workspace: The folder that a build wrote.

    Returns:
        Each criterion with its remedy, and the record to submit once all are met.

    Example:
        >>> submission = harld.lod_cloud("demo")
        >>> [criterion.name for criterion in submission.criteria if not criterion.is_met]
        ['public URIs', 'creator', 'contact']
    """
    return submission_of(live_release(workspace))
