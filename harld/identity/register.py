"""The register of ids: a text file that lists every entry and sense ever published.

A sense's row is written once, with the title and the strongest members that it was first published
with. Later senses are compared with that row, so a meaning can't drift away in small steps.
"""

import dataclasses
import hashlib
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import polars as pl

from harld.core import progress
from harld.core.checksums import checksum
from harld.core.erasure import revealed
from harld.core.errors import DamageError
from harld.core.exclusion import mentions
from harld.core.iris import Iris
from harld.core.name_columns import KEY, sense_names, with_name_and_cid, with_word
from harld.core.names import lemma_of
from harld.formats.rows import Layout, quoted, read_rows, refuse
from harld.workspace.atomic import replacing
from harld.workspace.releases import is_loopback

_LAYOUT = Layout(("id", "title", "members"), number_at=0, optional=2)
ROWS = pl.Schema({"name": pl.String, "cid": pl.Int64, "title": pl.String, "members": pl.String})
_HEAD = ("@base-uri", "@namespace", "@release")
_ROW_COUNT, _RETIRED, _PUBLIC, _ERASED = "@rows", "@retired", "@public", "@erased"
_RESTORE = "harld writes this file: restore it from git or a backup."


@dataclasses.dataclass(frozen=True)
class Register:
    # Sorted. A row with no `cid` is an entry that had no sense. `members` are slugs and spaces.
    rows: pl.DataFrame = dataclasses.field(default_factory=ROWS.to_frame)
    # Those of the newest release.
    iris: Iris | None = None
    release: int = 0
    was_public: bool = False  # or else all of it is of trials, whose base URIs were on loopback
    erased: frozenset[str] = frozenset()  # the marks of `core.erasure`
    retired: int | None = None  # how many of the senses are; an earlier harld didn't note it

    @property
    def senses(self) -> pl.DataFrame:
        return self.rows.drop_nulls("cid")

    def with_published(self, senses: pl.DataFrame, entries: pl.Series) -> Self:
        """With a row for each of these senses and entries that has none yet."""
        unsafe = r'[\s\p{Cc}"\x{feff}]+'
        title = pl.col("title").str.replace_all(unsafe, " ").str.strip_chars()
        rows = pl.concat([self.rows, senses.select(ROWS.names()).with_columns(title)])
        others = entries.to_frame("name").join(rows, on="name", how="anti")
        return dataclasses.replace(self, rows=_sorted(pl.concat([rows, others], how="diagonal")))

    def without(self, marks: Iterable[str]) -> Self:
        """With these terms erased too."""
        erased = self.erased.union(marks)
        return dataclasses.replace(self, rows=_without(self.rows, erased), erased=erased)

    def digest(self) -> str:
        """Changes whenever the rows do, or what is erased."""
        return hashlib.sha256("".join([self._body(), *sorted(self.erased)]).encode()).hexdigest()

    def save(self, path: Path) -> None:
        assert self.iris
        head = [
            _LAYOUT.columns,
            *zip(_HEAD, (self.iris.base, self.iris.namespace, self.release), strict=True),
            (_ROW_COUNT, len(self.rows)),
            *([] if self.retired is None else [(_RETIRED, self.retired)]),
            *([(_PUBLIC, "yes")] if self.was_public else []),
            *((_ERASED, mark) for mark in sorted(self.erased)),
        ]
        lines = ["\t".join(map(str, cells)) for cells in head]
        with replacing(path) as draft:
            draft.write_bytes("\n".join([*lines, self._body()]).encode())

    def _body(self) -> str:
        cells = pl.coalesce(sense_names(), "name"), pl.col("title", "members").fill_null("")
        line = pl.concat_str(cells, separator="\t").str.strip_chars_end("\t")
        return str(self.rows.select((line + "\n").str.join("")).item())


def read_registers(paths: Iterable[Path]) -> Register:
    """All that any of these files records. Missing files record nothing."""
    return _merged([part for path in _distinct(paths) if (part := _read(path))])


def read_undamaged(paths: Iterable[Path]) -> Register:
    """The same, but a damaged file is passed over if it can't have held more than a whole one."""
    whole: list[Register] = []
    damaged: dict[Path, DamageError] = {}
    for path in _distinct(paths):
        try:
            whole += filter(None, [_read(path)])
        except DamageError as error:
            damaged[path] = error
    newest = max((part.release for part in whole), default=0)
    for path, damage in damaged.items():
        claimed = re.search(rb"@release\t(\d{1,9})\s", path.read_bytes())
        if not (claimed and int(claimed[1]) <= newest):
            raise damage
        progress.note(f"{path} is cut off. A whole copy of the register stands in for it.")
    return _merged(whole)


def _distinct(paths: Iterable[Path]) -> list[Path]:
    return list({checksum(path): path for path in paths if path.is_file()}.values())


def _merged(parts: list[Register]) -> Register:
    if not parts:
        return Register()
    newest = max(parts, key=lambda part: part.release)
    erased = frozenset().union(*(part.erased for part in parts))
    # A copy that a trial left behind has no say once the site is public.
    was_public = any(part.was_public for part in parts)
    rows = _without(pl.concat(p.rows for p in parts if p.was_public == was_public), erased)
    refuse(
        rows,
        pl.col("members") != pl.first("members").over(KEY),
        pl.format("{} has another meaning in {}", "id", pl.first("file").over(KEY)),
        "Two builds gave out that number apart from each other. Put only the register of the "
        "site that was published in a new folder, and build there.",
    )
    rows = _sorted(rows.select(ROWS.names()))
    return Register(rows, newest.iris, newest.release, was_public, erased, newest.retired)


def _read(path: Path) -> Register | None:
    """One file's register, whose rows still have their `id`, `file` and `line`."""
    text = path.read_bytes()
    if not text.strip():
        return None
    blocks = list(read_rows([path], _LAYOUT))
    if not text.endswith(b"\n") or not sum(map(len, blocks)):
        raise DamageError(path, f"it is cut off. {_RESTORE}")
    rows = with_name_and_cid(pl.concat(blocks), pl.col("id"))
    is_head = pl.col("id").is_in([*_HEAD, _ROW_COUNT, _RETIRED, _PUBLIC, _ERASED])
    problem = pl.format("{} names no entry or sense", quoted("id"))
    refuse(rows, pl.col("name").is_null() & ~is_head, problem, _RESTORE)
    head, rows = rows.filter(is_head).select("id", "title"), rows.filter(~is_head)
    values = dict(head.iter_rows())
    base, namespace, release = (values.get(key) or "" for key in _HEAD)
    if not (base and namespace and release.isdecimal()):
        raise DamageError(path, f"it lacks one of {', '.join(_HEAD)}. {_RESTORE}")
    # An earlier harld wrote no count, but no register of any is without rows.
    wanted = values.get(_ROW_COUNT) or "1"
    if not wanted.isdecimal() or len(rows) < int(wanted):
        raise DamageError(path, f"it is cut off after {len(rows):,} ids. {_RESTORE}")
    members = pl.when(pl.col("cid").is_not_null()).then(pl.col("members").fill_null(""))
    return Register(
        rows.with_columns(members=members, file=pl.col("file").cast(pl.String)),
        Iris(base, namespace),
        int(release),
        was_public=_PUBLIC in values or not is_loopback(base),
        erased=frozenset(head.filter(id=_ERASED)["title"]),
        retired=int(count) if (count := values.get(_RETIRED) or "").isdecimal() else None,
    )


def _without(rows: pl.DataFrame, marks: frozenset[str]) -> pl.DataFrame:
    """The rows of other words, with no erased term in their titles or among their members."""
    if not marks:
        return rows
    lemmas = with_word(rows)["lemma"]
    slugs = rows["members"].str.split(" ").explode().drop_nulls().unique()
    members = pl.Series(map(lemma_of, slugs), dtype=pl.String)
    terms = revealed(marks, [lemmas, members, rows["title"]])
    erased_slugs = slugs.filter(pl.select(mentions(pl.lit(members), terms)).to_series()).implode()
    others = pl.col("members").str.split(" ").list.filter(~pl.element().is_in(erased_slugs))
    title = pl.when(mentions(pl.col("title"), terms)).then(lemmas).otherwise("title")
    rows = rows.with_columns(title=title, members=others.list.join(" "))
    return rows.filter(~mentions(pl.lit(lemmas), terms))


def _sorted(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.unique(KEY, keep="first", maintain_order=True).sort(KEY)
