"""A workspace's releases: numbered, immutable folders, one of which is live."""

from dataclasses import dataclass
from functools import cached_property
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from harld.core.checksums import checksum
from harld.core.errors import HarldError
from harld.core.iris import Iris
from harld.core.settings.publication import SiteSettings
from harld.workspace.atomic import discard, locked, read_json, replacing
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
        return self.manifest.number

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

    def has_whole_dump(self) -> bool:
        """Whether the store could be loaded again."""
        try:
            sums = (self.dumps / CHECKSUMS).read_text(encoding="utf-8")
            return all(checksum(path) in sums for path in whole_release(self.dumps / NTRIPLES))
        except FileNotFoundError:
            return False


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


def find_live(workspace: Workspace) -> Release | None:
    pointer = workspace.root / "live"
    if not pointer.is_file():
        return None
    release = Release(workspace.releases / pointer.read_text(encoding="ascii").strip())
    return release if release.manifest_path.is_file() else None


def live_release(root: Path | str) -> Release:
    release = find_live(Workspace.open(root))
    if release is None:
        raise HarldError(f"{root} has no release yet. Run harld build on it without --until.")
    return release


def make_live(workspace: Workspace, release: Release) -> None:
    """Move the pointer that readers follow, then delete the stores that no one can be reading."""
    before = find_live(workspace)
    if before == release:
        return
    with replacing(workspace.root / "live") as draft:
        draft.write_text(f"{release.number}\n", encoding="ascii")
    for other in all_releases(workspace):
        if other not in (release, before) and other.store.exists() and other.has_whole_dump():
            with locked(other.folder, wait=True):
                for derived in (*other.folder.glob("index-*.sqlite"), other.store):
                    discard(derived)


def require_same_uris(published: Iris, wanted: Iris) -> None:
    if wanted != published and not _is_loopback(published.base):
        is_default = published == Iris.of(published.base)
        namespace = "" if is_default else f" --namespace {published.namespace}"
        raise HarldError(
            f"This site was published with --base-uri {published.base}{namespace}. Another base "
            "URI or namespace would break the URIs that people have cited: keep those, or add "
            "--change-uris."
        )


def _is_loopback(uri: str) -> bool:
    host = urlsplit(uri).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
