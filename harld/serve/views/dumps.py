"""Downloads: `dumps/` has the live release's, and `dumps/3/` those of release 3."""

from functools import lru_cache
from pathlib import Path

from harld.publish.description import Dump, dumps_of
from harld.serve.messages import Refusal, Reply, Request, Route, as_uri
from harld.serve.site import Site
from harld.workspace.folder import Workspace
from harld.workspace.integrity import verify_dump
from harld.workspace.releases import CHECKSUMS, Release, all_releases, readable

_FOLDER = r"dumps(?:/(?P<number>[0-9]{1,9}))?"


def add_slash(site: Site, request: Request, number: str | None) -> Reply:
    return Reply(b"", "text/plain", 301, {"location": as_uri(f"{site.root}{request.path}/")})


def listing(site: Site, request: Request, number: str | None) -> Reply:
    shown = _release(site, number)
    releases = readable(all_releases(Workspace(site.release.folder.parent.parent)))
    return site.page(
        "dumps.html",
        shown=shown.manifest,
        dumps=[dump for dump in dumps_of(shown) if dump.path.is_file()],
        folder=request.path,
        releases=[one.manifest for one in reversed(releases) if _is_offered(site, one)],
    )


def download(site: Site, request: Request, number: str | None, name: str) -> Reply:
    release = _release(site, number)
    headers = {"cache-control": "public, max-age=31536000, immutable" if number else "no-cache"}
    dumps = {dump.path.name: dump for dump in dumps_of(release)}
    if name == CHECKSUMS:
        return Reply((release.dumps / name).read_bytes(), "text/plain", headers=headers)
    if not (dump := dumps.get(name)):
        raise Refusal(404, f"Release {release.number} has no such file.")
    media_type = "application/gzip" if dump.is_compressed else dump.media_type
    headers["etag"] = f'"{dump.sha256}"'
    return Reply(whole_dump(site, dump), media_type, headers=headers)


def whole_dump(site: Site, dump: Dump) -> Path:
    """The dump's file, once it is seen to match its checksum. It is read again if it changes."""
    status = dump.path.stat() if dump.path.is_file() else None
    _verify(site, dump, status and (status.st_size, status.st_mtime_ns))
    return dump.path


@lru_cache(100)
def _verify(site: Site, dump: Dump, _stamp: object) -> None:
    with site.preparing():
        verify_dump(dump.path, dump.sha256)


def _is_offered(site: Site, release: Release) -> bool:
    """What a trial on localhost held was never public, and doesn't become so."""
    return release.dumps.is_dir() and (release.is_public or not site.release.is_public)


def _release(site: Site, number: str | None) -> Release:
    release = Release(site.release.folder.with_name(number)) if number else site.release
    if not _is_offered(site, release):
        raise Refusal(404, f"There is no release {number}.")
    return release


ROUTES = [
    Route(_FOLDER, add_slash),
    Route(f"{_FOLDER}/", listing, reads=None),
    Route(f"{_FOLDER}/(?P<name>[^/]+)", download, reads=None),
]
