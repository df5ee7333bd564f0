"""The daily count of requests made with a key, shared by processes and kept over restarts."""

import hashlib
import os
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from harld.remote.http import RemoteError
from harld.workspace.atomic import replacing


def spend(key: str, budget: int) -> None:
    """Count one request, unless today's are used up or can't be counted."""
    state = Path(os.environ.get("XDG_STATE_HOME") or "~/.local/state").expanduser() / "harld"
    path = state / f"babelnet-{hashlib.sha256(key.encode()).hexdigest()[:8]}"
    today = datetime.now(UTC).date().isoformat()
    try:
        with FileLock(f"{path}.lock"):
            day, _, count = (path.read_text("ascii") if path.exists() else "").partition(" ")
            spent = int(count) if day == today else 0
            if spent >= budget:
                raise RemoteError(
                    f"was not asked: this site's daily budget of {budget} requests is spent. "
                    "It renews at midnight UTC"
                )
            with replacing(path) as draft:
                draft.write_text(f"{today} {spent + 1}\n", "ascii")
    except (OSError, ValueError):
        raise RemoteError(
            "was not asked: the daily budget can't be counted. "
            "The publisher must set XDG_STATE_HOME to a writable folder"
        ) from None
