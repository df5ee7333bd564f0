"""Serving a workspace."""

from collections.abc import Callable
from pathlib import Path
from typing import Unpack

from harld.api.keywords import ServerKeywords
from harld.serve.options import Options
from harld.serve.server import serve


def run_server(
    workspace: Path | str,
    on_ready: Callable[[str], None] = lambda url: None,
    **options: Unpack[ServerKeywords],
) -> None:
    """Serve the live release until interrupted: pages, URIs, the SPARQL endpoint and dumps.

    Args:
        workspace: The folder that a build wrote. The server follows its live release.
        on_ready: Called with the home page's address once the server answers.
        **options: The flags of `harld serve`, whose --help explains each.

    Example:
        >>> import signal
        >>> def stop(url):
        ...     print(url.rpartition(":")[0])
        ...     signal.raise_signal(signal.SIGINT)
        >>> harld.run_server("demo", stop, port=0, workers=1)
        http://127.0.0.1
    """
    serve(Path(workspace), Options(**Options.given(options)), on_ready)
