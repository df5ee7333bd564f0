"""Running the site."""

import socket
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from harld.core.errors import HarldError
from harld.serve.app import App
from harld.serve.connection import BoundedProtocol
from harld.serve.live import LiveRelease
from harld.serve.options import Options


def serve(workspace: Path, options: Options, on_ready: Callable[[str], None]) -> None:
    """Serve until interrupted. `on_ready` gets the home page's address."""
    with tempfile.TemporaryDirectory(prefix="harld-") as scratch:
        _serve(LiveRelease(workspace.absolute(), Path(scratch)), options, on_ready)


def _serve(live: LiveRelease, options: Options, on_ready: Callable[[str], None]) -> None:
    app = App(live, options)
    config = uvicorn.Config(
        app,
        http=BoundedProtocol,
        ws="none",
        lifespan="off",
        log_level="info" if options.access_log else "warning",
        access_log=options.access_log,
        proxy_headers=options.access_log,
        server_header=False,
        timeout_keep_alive=65,  # longer than a proxy's, which would else reuse a closing socket
        timeout_graceful_shutdown=2,
    )
    with _listen(options.host, options.port) as listener, suppress(KeyboardInterrupt):
        host = f"[{options.host}]" if ":" in options.host else options.host
        url = f"http://{host}:{listener.getsockname()[1]}{live.root}"
        _Server(config, app, lambda: on_ready(url)).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise HarldError(
            f"Can't listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from error


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, app: App, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._app, self._on_ready = app, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        try:
            await self._app.start()
        except HarldError:
            await self._app.stop()
            raise
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        await self._app.stop()
