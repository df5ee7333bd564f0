"""Writing a workspace's releases anew without a word, for a takedown request."""

import dataclasses
import shutil
from pathlib import Path

import msgspec
import polars as pl

from harld.claims.erasing import erased, erased_history, erased_terms
from harld.core import progress
from harld.core.erasure import mark_of, revealed
from harld.core.errors import HarldError
from harld.core.exclusion import mentions
from harld.core.published import IS_SHOWN, published_part, with_uris
from harld.core.tables import Alignment, History, Inventory
from harld.identity.corrections import Corrections, read_corrections, save_copy
from harld.identity.register import read_registers, read_undamaged
from harld.pipeline.rolling_back import describe_withdrawn
from harld.publish.mending import discard_derived
from harld.publish.release import write_files
from harld.workspace.atomic import replacing_folder
from harld.workspace.builds import last_record
from harld.workspace.folder import CORRECTIONS, REGISTER, Workspace
from harld.workspace.integrity import verify
from harld.workspace.manifest import InputFile
from harld.workspace.releases import Release, all_releases, live_release, point_to

_Tables = tuple[Inventory, Alignment, History]


def erase_everywhere(workspace: Workspace, word: str) -> list[Release]:
    """The releases that held the word. After a kill, running this again finishes the work."""
    live, releases = live_release(workspace.root), all_releases(workspace)
    named = (last_record(workspace).chosen or {}).get("ids")
    own = [workspace.root / REGISTER, *([Path(named)] if named and Path(named).is_file() else [])]
    register = read_undamaged([releases[-1].folder / REGISTER, *own])
    register, marks = register.without([mark_of(word)]), {mark_of(word), *register.erased}
    # Nothing is changed unless all can be.
    for release in releases:
        _require_erasable(release, marks)
    held = []
    # The live release goes first, since that is what people see.
    for release in sorted(releases, key=lambda one: one != live):
        if erased_terms([mark_of(word)], *_tables(release)):
            held.append(Release(release.folder))
        had_store, was_rolled_back_to = release.store.exists(), release.withdrawn.exists()
        with replacing_folder(release.folder) as folder:
            _write_erased(release, Release(folder), marks)
            if was_rolled_back_to:
                describe_withdrawn(Release(folder), register)
            if not (had_store or release == live):
                discard_derived(Release(folder))
        if release == live:
            point_to(workspace, release)
            for path in own:
                register.save(path.resolve())
    progress.note(
        "Your inputs, corrections and settings, and the workspace's parsed/ and stages/, may still "
        "hold the word. None of them is served, but for a title or description that you gave."
    )
    return sorted(held, key=lambda release: release.number)


def _tables(release: Release) -> _Tables:
    folder = release.tables
    return Inventory.load(folder), Alignment.load(folder), History.load(folder)


def _require_erasable(release: Release, marks: set[str]) -> None:
    verify(release, "tables", read_all=True)
    inventory = Inventory.load(release.tables, "words", "senses")
    lemmas = inventory.words["lemma"].gather(inventory.senses.filter("induced")["word"])
    if (
        release.manifest
        and pl.select(mentions(pl.lit(lemmas), revealed(marks, [lemmas])).all()).item()
    ):
        raise HarldError(
            f"Release {release.number} has no senses but that word's. Delete {release.folder} "
            "once another release is live, and run this again."
        )


def _write_erased(old: Release, new: Release, marks: set[str]) -> None:
    for tables in _erased_tables(old, marks):
        tables.save(new.tables)
    read_registers([old.folder / REGISTER]).without(marks).save(new.folder / REGISTER)
    if (path := old.folder / CORRECTIONS).is_file():
        save_copy(Corrections(read_corrections(path), path), marks, new.folder / CORRECTIONS)
    if old.record_path.is_file():
        shutil.copyfile(old.record_path, new.record_path)

    def is_clean(text: str) -> bool:
        return not revealed(marks, [pl.Series([text])])

    manifest = msgspec.structs.replace(
        old.manifest,
        erased=sorted(marks),
        stale_corrections=list(filter(is_clean, old.manifest.stale_corrections)),
        inputs=[
            one if is_clean(one.name) else InputFile("", one.sha256) for one in old.manifest.inputs
        ],
    )
    write_files(new, manifest, jobs=0)


def _erased_tables(release: Release, marks: set[str]) -> _Tables:
    """Erasing gives no word a URI, and takes none from any other word."""
    inventory, alignment, history = _tables(release)
    lengths = release.settings
    before = with_uris(published_part(inventory, lengths))[1].select("lemma", "pos")

    def cut(edges: pl.DataFrame, length: int) -> pl.DataFrame:
        return edges.with_columns(held_back=~IS_SHOWN | (IS_SHOWN.cum_sum().over("sense") > length))

    inventory = dataclasses.replace(
        inventory,
        related=cut(inventory.related, lengths.max_related),
        hypernyms=cut(inventory.hypernyms, lengths.max_hypernyms),
        classes=published_part(inventory, lengths).classes,
    )
    inventory, alignment = erased(inventory, alignment, marks)
    after = with_uris(published_part(inventory, lengths))[1]
    kept = pl.concat([history.kept_entries, before.join(after, on=["lemma", "pos"], how="anti")])
    history = dataclasses.replace(history, kept_entries=kept.sort("lemma", "pos"))
    return inventory, alignment, erased_history(history, marks)
