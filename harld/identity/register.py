"""The register of ids: a text file that lists every entry and sense ever published.

A sense's row is written once, with the title and the strongest members that it was first published
with. Later senses are compared with that row, so a meaning can't drift away in small steps.
"""

import dataclasses
import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import polars as pl

from harld.core.checksums import checksum
from harld.core.errors import InputError
from harld.core.iris import Iris
from harld.core.name_columns import KEY, sense_names, with_name_and_cid
from harld.formats.rows import Layout, quoted, read_rows, refuse
from harld.workspace.atomic import replacing

_LAYOUT = Layout(("id", "title", "members"), number_at=0, optional=2)
ROWS = pl.Schema({"name": pl.String, "cid": pl.Int64, "title": pl.String, "members": pl.String})
_HEAD = ("@base-uri", "@namespace", "@release")
_RESTORE = "harld writes this file: restore it from git or a backup."


@dataclasses.dataclass(frozen=True)
class Register:
    # Sorted. A row with no `cid` is an entry that had no sense. `members` are slugs and spaces.
    rows: pl.DataFrame = dataclasses.field(default_factory=ROWS.to_frame)
    # Those of the newest release.
    iris: Iris | None = None
    release: int = 0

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

    def digest(self) -> str:
        """Changes whenever the rows do."""
        return hashlib.sha256(self._body().encode()).hexdigest()

    def save(self, path: Path) -> None:
        assert self.iris
        values = self.iris.base, self.iris.namespace, self.release
        head = ["\t".join(_LAYOUT.columns), *map("{}\t{}".format, _HEAD, values)]
        with replacing(path) as draft:
            draft.write_bytes("\n".join([*head, self._body()]).encode())

    def _body(self) -> str:
        cells = pl.coalesce(sense_names(), "name"), pl.col("title", "members").fill_null("")
        line = pl.concat_str(cells, separator="\t").str.strip_chars_end("\t")
        return str(self.rows.select((line + "\n").str.join("")).item())


def read_registers(paths: Iterable[Path]) -> Register:
    """All that any of these files records. Missing files record nothing."""
    distinct = {checksum(path): path for path in paths if path.is_file()}
    parts = [rows for path in distinct.values() if (rows := _read(path)) is not None]
    if not parts:
        return Register()
    rows = pl.concat(parts).filter(pl.col("name").is_not_null())
    refuse(
        rows,
        pl.col("members") != pl.first("members").over(KEY),
        pl.format("{} has another meaning in {}", "id", pl.first("file").over(KEY)),
        "Two builds gave out that number apart from each other. Put only the register of the "
        "site that was published in a new folder, and build there.",
    )
    release, iris = max(map(_head, parts), key=lambda head: head[0])
    return Register(_sorted(rows.select(ROWS.names())), iris, release)


def _read(path: Path) -> pl.DataFrame | None:
    blocks = list(read_rows([path], _LAYOUT))
    if not sum(map(len, blocks)):
        return None
    rows = with_name_and_cid(pl.concat(blocks), pl.col("id"))
    is_named = pl.col("name").is_not_null() | pl.col("id").is_in(_HEAD)
    refuse(rows, ~is_named, pl.format("{} names no entry or sense", quoted("id")), _RESTORE)
    members = pl.when(pl.col("cid").is_not_null()).then(pl.col("members").fill_null(""))
    return rows.with_columns(members=members, file=pl.col("file").cast(pl.String))


def _head(rows: pl.DataFrame) -> tuple[int, Iris]:
    values = dict(rows.filter(pl.col("name").is_null()).select("id", "title").iter_rows())
    base, namespace, release = (values.get(key) or "" for key in _HEAD)
    if not (base and namespace and release.isdecimal()):
        raise InputError(rows["file"][0], f"it lacks one of {', '.join(_HEAD)}. {_RESTORE}")
    return int(release), Iris(base, namespace)


def _sorted(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.unique(KEY, keep="first", maintain_order=True).sort(KEY)
