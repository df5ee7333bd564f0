"""Downloads: `dumps/` has the live release's, and `dumps/3/` those of release 3."""

from harld.publish.description import dumps_of
from harld.serve.messages import Refusal, Reply, Request, Route, as_uri
from harld.serve.site import Site
from harld.workspace.folder import Workspace
from harld.workspace.releases import CHECKSUMS, Release, all_releases

_FOLDER = r"dumps(?:/(?P<number>[0-9]{1,9}))?"


def add_slash(site: Site, request: Request, number: str | None) -> Reply:
    return Reply(b"", "text/plain", 301, {"location": as_uri(f"{site.root}{request.path}/")})


def listing(site: Site, request: Request, number: str | None) -> Reply:
    shown = _release(site, number)
    releases = all_releases(Workspace(site.release.folder.parent.parent))
    return site.page(
        "dumps.html",
        shown=shown.manifest,
        dumps=dumps_of(shown),
        folder=request.path,
        releases=[one.manifest for one in reversed(releases) if (one.dumps / CHECKSUMS).is_file()],
    )


def download(site: Site, request: Request, number: str | None, name: str) -> Reply:
    release = _release(site, number)
    headers = {"cache-control": "public, max-age=31536000, immutable" if number else "no-cache"}
    if name == CHECKSUMS:
        return Reply((release.dumps / name).read_bytes(), "text/plain", headers=headers)
    for dump in dumps_of(release):
        if dump.path.name == name and dump.path.is_file():
            media_type = "application/gzip" if dump.is_compressed else dump.media_type
            return Reply(dump.path, media_type, headers=headers | {"etag": f'"{dump.sha256}"'})
    raise Refusal(404, f"Release {release.number} has no such file.")


def _release(site: Site, number: str | None) -> Release:
    release = Release(site.release.folder.with_name(number)) if number else site.release
    if not (release.dumps / CHECKSUMS).is_file():
        raise Refusal(404, f"There is no release {number}.")
    return release


ROUTES = [
    Route(_FOLDER, add_slash),
    Route(f"{_FOLDER}/", listing),
    Route(f"{_FOLDER}/(?P<name>[^/]+)", download),
]
