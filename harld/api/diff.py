"""What changed from one release to another."""

import json
from pathlib import Path

import polars as pl

from harld.core.name_columns import KEY, Paths, named_senses, sense_paths, word_names
from harld.core.published import published_part
from harld.core.tables import Alignment, History, Inventory
from harld.workspace.folder import Workspace
from harld.workspace.integrity import verify
from harld.workspace.releases import Release, live_release, numbered_release, release_before

_KINDS = pl.Enum(["sense", "link", "type", "parent", "hypernyms"])
_ITEM = [*KEY, "kind", "lexicon"]
_MEMBERS_SHOWN = 5


def diff(workspace: Path | str, old: int | None = None, new: int | None = None) -> pl.DataFrame:
    """List what was added, retired or changed between two releases.

    Args:
        workspace: The folder that a build wrote.
        old: A release's number. By default the one kept before `new` or, with none, an empty one.
        new: A release's number. By default the live one.

    Returns:
        A Polars data frame with the columns `change`, `kind`, `sense`, `old` and `new`. A `kind` is
        setting (the metadata among them), sense (with its title), link, type, parent or hypernyms.

    Example:
        >>> changes = harld.diff("demo").filter(sense="sense/mouse-n-1", kind="sense")
        >>> changes.select("change", "new").rows()
        [('added', 'mouse (device)')]
    """
    opened = Workspace.open(workspace)
    later = live_release(workspace) if new is None else numbered_release(opened, new)
    earlier = release_before(opened, later) if old is None else numbered_release(opened, old)
    before, after = _items(earlier), _items(later)
    rows = before.join(after, on=_ITEM, how="full", coalesce=True, suffix="_new")
    was, now = pl.col("value"), pl.col("value_new")
    lost, gained = _only_in("members", "members_new"), _only_in("members_new", "members")
    rows = rows.with_columns(lost=lost, gained=gained).filter(
        was.ne_missing(now) | pl.col("lost").is_not_null() | pl.col("gained").is_not_null()
    )
    change = pl.when(was.is_null()).then(pl.lit("added")).when(now.is_null())
    of_senses = (
        rows.join(_replacements(later), on=[*KEY, "kind"], how="left")
        .sort(_ITEM)
        .select(
            change=change.then(pl.lit("retired")).otherwise(pl.lit("changed")),
            kind=pl.col("kind").cast(pl.String),
            sense=sense_paths(),
            old=pl.coalesce(pl.format("{}; loses {}", was, "lost"), was),
            new=pl.coalesce(pl.format("{}; gains {}", now, "gained"), now, "replacement"),
        )
    )
    return pl.concat(
        [pl.DataFrame(_settings(earlier, later), of_senses.schema, orient="row"), of_senses]
    )


def _settings(earlier: Release | None, later: Release) -> list[tuple[str | None, ...]]:
    """One that only one of the releases' versions of harld has is not a change."""
    was, now = earlier.manifest.settings if earlier else {}, later.manifest.settings
    return [
        (
            "changed",
            "setting",
            None,
            *(f"{key} = {json.dumps(v[key], ensure_ascii=False)}" for v in (was, now)),
        )
        for key in now
        if key in was and was[key] != now[key]
    ]


def _items(release: Release | None) -> pl.DataFrame:
    """Each induced sense with its title and published members, and each claim about it."""
    inventory, alignment = Inventory(), Alignment()
    if release:
        verify(release, "tables")
        tables = "words", "senses", "related", "hypernyms", "classes", "broader"
        inventory = published_part(Inventory.load(release.tables, *tables), release.settings)
        alignment = Alignment.load(release.tables, "links", "types", "synsets")
    senses = named_senses(inventory).filter("induced")
    lemma = pl.lit(inventory.words["lemma"].cast(pl.Categorical)).gather("word")
    members = inventory.related.with_columns(members=lemma).group_by("sense")
    parts = [
        senses.join(members.agg("members"), on="sense", how="left").select(
            *KEY, "members", kind=pl.lit("sense", _KINDS), lexicon=pl.lit(""), value="title"
        )
    ]
    synset = pl.concat_str(
        "lexicon", "synset", pl.format("({})", "label"), separator=" ", ignore_nulls=True
    )
    for kind, matches in (("link", alignment.links), ("type", alignment.types)):
        rows = matches.filter("asserted").join(alignment.synsets, on=["lexicon", "synset"])
        rows = rows.join(senses, on="sense")
        parts.append(rows.select(*KEY, "lexicon", kind=pl.lit(kind, _KINDS), value=synset))
    hypernyms = inventory.hypernyms.select("sense", value=lemma.cast(pl.String))
    values = {
        "parent": inventory.broader.select("sense", value=Paths(inventory).of_sense("parent")),
        "hypernyms": hypernyms.group_by("sense").agg(pl.col("value").str.join(", ")),
    }
    for kind, rows in values.items():
        rows = rows.join(senses, on="sense")
        parts.append(rows.select(*KEY, "value", kind=pl.lit(kind, _KINDS), lexicon=pl.lit("")))
    return pl.concat(parts, how="diagonal")


def _only_in(column: str, other: str) -> pl.Expr:
    only = pl.col(column).list.set_difference(other).list.head(_MEMBERS_SHOWN)
    return only.cast(pl.List(pl.String)).list.join(", ").replace("", None)


def _replacements(release: Release) -> pl.DataFrame:
    retired = History.load(release.tables, "retired").retired
    heirs = retired.with_columns(word_names(retired)).explode("successors").drop_nulls("successors")
    names = sense_paths("successors").str.join(", ")
    named = heirs.group_by(KEY).agg(replacement="replaced by " + names)
    return named.with_columns(kind=pl.lit("sense", _KINDS))
