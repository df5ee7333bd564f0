"""A workspace's releases: numbered, immutable folders, one of which is live."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from harld.core.errors import DamageError, HarldError
from harld.core.iris import Iris
from harld.core.settings.publication import SiteSettings
from harld.workspace.atomic import read_json, replacing
from harld.workspace.folder import Workspace
from harld.workspace.manifest import Manifest

NTRIPLES = "harld.nt.gz"
TURTLE = "harld.ttl.gz"
RESTRICTED = ".restricted.nt.gz"
CHECKSUMS = "SHA256SUMS"


@dataclass(frozen=True)
class Release:
    """One numbered publication of a workspace: its `folder`, `manifest` and `dumps`."""

    folder: Path

    @property
    def number(self) -> int:
        """A draft's is in its manifest. A finished release's is its name, whatever is damaged."""
        return int(self.folder.name) if self.folder.name.isdecimal() else self.manifest.number

    @property
    def dumps(self) -> Path:
        return self.folder / "dumps"

    @property
    def store(self) -> Path:
        return self.folder / "store"

    @property
    def tables(self) -> Path:
        """The `Inventory` and `Alignment` tables, with the lists at their full length."""
        return self.folder / "tables"

    @property
    def withdrawn(self) -> Path:
        """What `rollback` says of the URIs that later releases gave out."""
        return self.folder / "withdrawn.nt"

    @property
    def manifest_path(self) -> Path:
        return self.folder / "release.json"

    @property
    def record_path(self) -> Path:
        """The record of the build that made it. That names local files, so it is never served."""
        return self.folder / "build.json"

    @property
    def index(self) -> Path:
        """The site's look-up tables. They can be rebuilt, so a new layout only needs a new name."""
        return self.folder / "index-2.sqlite"

    @cached_property
    def manifest(self) -> Manifest:
        return read_json(self.manifest_path, Manifest)

    @cached_property
    def settings(self) -> SiteSettings:
        return SiteSettings.from_saved(self.manifest.settings)

    @property
    def iris(self) -> Iris:
        return self.settings.iris

    @property
    def is_public(self) -> bool:
        return not is_loopback(self.iris.base)

    def checksums_of(self, part: str) -> Path:
        """Where `integrity` notes those of the tables, the dumps, the store or the index."""
        return self.folder / f"{self.index.stem if part == 'index' else part}.sums.json"

    def dump_checksums(self) -> dict[str, str]:
        """The published SHA-256 of each dump, by its name."""
        path = self.dumps / CHECKSUMS
        text = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
        if not re.fullmatch(r"([0-9a-f]{64}  [^\n/]+\n)+", text):
            raise DamageError(path, "it is damaged or missing. Restore it from a backup.")
        return {line[66:]: line[:64] for line in text.splitlines()}


def whole_release(main_dump: Path) -> list[Path]:
    """The dumps that hold all of a release's triples between them, once each."""
    return [main_dump, *sorted(main_dump.parent.glob(f"*{RESTRICTED}"))]


def all_releases(workspace: Workspace) -> list[Release]:
    """Oldest first."""
    numbers = sorted(
        int(path.name) for path in workspace.releases.glob("*") if path.name.isdecimal()
    )
    return [Release(workspace.releases / str(number)) for number in numbers]


def numbered_release(workspace: Workspace, number: int) -> Release:
    kept = {release.number: release for release in all_releases(workspace)}
    if number not in kept:
        numbers = ", ".join(map(str, kept)) or "none"
        raise HarldError(f"{workspace.root} has no release {number}. It keeps: {numbers}.")
    return kept[number]


def release_before(workspace: Workspace, release: Release) -> Release | None:
    earlier = (one for one in reversed(all_releases(workspace)) if one.number < release.number)
    return next(earlier, None)


def newest_release(workspace: Workspace) -> Release | None:
    return next(reversed(all_releases(workspace)), None)


def readable(releases: Iterable[Release | None]) -> list[Release]:
    """Those whose manifests are not damaged."""
    found = []
    for release in filter(None, releases):
        with suppress(DamageError):
            found += [release] if release.manifest else []
    return found


def find_live(workspace: Workspace) -> Release | None:
    pointer = workspace.live
    if not pointer.is_file():
        return None
    name = pointer.read_bytes().strip()
    if not (name.isdigit() and len(name) < 10 and (workspace.releases / name.decode()).is_dir()):
        remedy = f"Choose one with: harld rollback {workspace.root} NUMBER"
        raise DamageError(pointer, f"it names no release that is here. {remedy}")
    return Release(workspace.releases / name.decode())


def readable_live(workspace: Workspace) -> Release | None:
    """For a command that replaces the live release, and so can do without a damaged one."""
    with suppress(DamageError):
        return next(iter(readable([find_live(workspace)])), None)
    return None


def live_release(root: Path | str) -> Release:
    release = find_live(Workspace.open(root))
    if release is None:
        raise HarldError(f"{root} has no release yet. Run harld build on it without --until.")
    return release


def point_to(workspace: Workspace, release: Release) -> None:
    """Write the pointer that readers follow. A server looks again even if it is the same."""
    with replacing(workspace.live) as draft:
        draft.write_text(f"{release.number}\n", encoding="ascii")


def require_same_uris(published: Iris, wanted: Iris) -> None:
    if wanted != published and not is_loopback(published.base):
        is_default = published == Iris.of(published.base)
        namespace = "" if is_default else f" --namespace {published.namespace}"
        raise HarldError(
            f"This site was published with --base-uri {published.base}{namespace}. Another base "
            "URI or namespace would break the URIs that people have cited: keep those, or add "
            "--change-uris."
        )


def is_loopback(uri: str) -> bool:
    host = urlsplit(uri).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
