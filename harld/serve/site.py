"""One release, as a worker's views see it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import pyoxigraph as ox

from harld.core.iris import Iris
from harld.publish.site.reader import Index
from harld.serve.messages import Reply
from harld.serve.options import Options
from harld.sparql.federation.policy import Federation
from harld.workspace.releases import Release
from harld.workspace.store import opened

if TYPE_CHECKING:
    from jinja2 import Environment


@dataclass(eq=False)
class Site:
    release: Release
    index_path: Path
    options: Options
    # Around what a worker loads once a release, which a request's limits should not count.
    preparing: Callable[[], AbstractContextManager[None]] = nullcontext

    @cached_property
    def iris(self) -> Iris:
        return self.release.iris

    @cached_property
    def root(self) -> str:
        """Links start with the base URI's path alone, so they work on any host and port."""
        return urlsplit(self.iris.base).path

    @cached_property
    def store(self) -> ox.Store:
        return opened(self.release)

    @cached_property
    def federation(self) -> Federation:
        return self.options.federation()

    @cached_property
    def index(self) -> Index:
        return Index(self.index_path)

    def href(self, iri: str) -> str | None:
        """Where a link to an IRI leads. Other schemes than the web's could run scripts."""
        if iri.startswith(self.iris.base):
            return self.root + iri.removeprefix(self.iris.base).lstrip("/")
        return iri if iri.startswith(("http://", "https://")) else None

    def shorten(self, iri: str) -> str:
        """An IRI as a prefixed name, or relative to the base."""
        for prefix, namespace in self._prefixes:
            if iri.startswith(namespace):
                return f"{prefix}:{iri.removeprefix(namespace)}"
        return iri.removeprefix(self.iris.base) or iri

    @cached_property
    def _prefixes(self) -> list[tuple[str, str]]:
        return list(self.iris.prefixes.items())

    def page(self, template: str, status: int = 200, **values: Any) -> Reply:
        html = self.templates.get_template(template).render(values)
        return Reply(html.encode(errors="replace"), "text/html", status)

    @cached_property
    def templates(self) -> "Environment":
        # Most workers for queries never need it, and start twice as fast without.
        from harld.serve.templating import environment_for

        return environment_for(self)
