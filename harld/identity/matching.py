"""Matching a build's senses to those in the register, by the members that they share."""

from dataclasses import dataclass

import polars as pl

from harld.core.matrices import to_matrix, to_table
from harld.core.name_columns import KEY, named_senses, slugs
from harld.core.parallel import spans
from harld.core.tables import Id, Inventory, best
from harld.identity.register import Register

_REGISTERED = 24  # members in a sense's row of the register
_SEARCHED = 200  # members of a new sense that they are looked for in
_CONTEXT = 3  # members that a sense with no cluster borrows from each sense that points to it
# Two senses are related if they share this many members, or this part of a shorter row.
_ENOUGH, _ENOUGH_OF_FEW = 4, 0.3
_HEAD = 10  # one of these members of a new sense must be registered, or another meaning leads it
_MOST_RELATED = 50  # new senses that one registered sense is compared with, or succeeded by
_BLOCK_SENSES, _BASE = 512, 64
_LOOKS = ["name", "members"]


@dataclass(frozen=True)
class Numbering:
    # The inventory's senses with their published `cid`, their word's `name` and their `members`.
    senses: pl.DataFrame
    # For a registered sense (`name`, `cid`), each sense (`successor`, a cid) that has a part of it.
    successors: pl.DataFrame


def number_senses(inventory: Inventory, register: Register) -> Numbering:
    """Give each sense the number that its meaning was published with, or one never used before.

    Matching again, with the new numbers registered, gives the same result.
    """
    members = _members(inventory)
    new = named_senses(inventory).join(_signatures(members), on="sense", how="left")
    new = new.with_columns(pl.col("members").fill_null("")).sort("sense")
    old = register.senses.with_row_index("old")
    same = _identical(old, new)
    pairs = _overlaps(old.join(same, on="old", how="anti"), new, members)
    matched = pl.concat([same, _continued(pairs.join(same, on="sense", how="anti"))])
    kept = matched.select("sense", kept=old["cid"].gather(matched["old"]))
    senses = _numbered(new.join(kept, on="sense", how="left", maintain_order="left"), old)
    successors = old[pairs["old"]].select(KEY)
    return Numbering(
        senses, successors.with_columns(successor=senses["cid"].gather(pairs["sense"]))
    )


def _members(inventory: Inventory) -> pl.DataFrame:
    """The words that say what each sense means, as `member` slugs with a `rank`."""
    own = best(inventory.related.select("sense", "word"), _SEARCHED)
    words = pl.concat([own, best(_context(inventory), _SEARCHED)])
    names = slugs(inventory.words["lemma"]).cast(pl.Categorical)
    return words.select("sense", "rank", member=names.gather(words["word"]))


def _context(inventory: Inventory) -> pl.DataFrame:
    """A sense with no cluster is known by its hypernyms, and by the senses that point to it."""
    senses, related, hypernyms = inventory.senses, inventory.related, inventory.hypernyms
    empty = senses.join(related.select(pl.col("sense").unique()), on="sense", how="anti")
    wanted = empty["sense"].implode()
    edges = pl.concat(e.filter(pl.col("target").is_in(wanted)) for e in (related, hypernyms))
    pointers = best(edges.sort("target", -pl.col("weight"), "sense"), _REGISTERED, of="target")
    nearest = best(related.select("sense", "word"), _CONTEXT).drop("rank")
    around = pl.concat([senses.select("sense", "word"), nearest])
    borrowed = (
        pointers.select("sense", "target", own="word")
        .join(around, on="sense", maintain_order="left_right")
        .filter(pl.col("word") != pl.col("own"))
        .select(sense="target", word="word")
    )
    own = hypernyms.filter(pl.col("sense").is_in(wanted)).select("sense", "word")
    return pl.concat([own, borrowed]).unique(maintain_order=True).sort("sense", maintain_order=True)


def _signatures(members: pl.DataFrame) -> pl.DataFrame:
    strongest = members.filter(pl.col("rank") <= _REGISTERED)
    names = pl.col("member").cast(pl.String).unique(maintain_order=True)
    return strongest.group_by("sense").agg(members=names.str.join(" "))


def _identical(old: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """Senses whose strongest members are just as registered. Twins pair off in order."""
    twin = pl.int_range(pl.len()).over(_LOOKS).alias("twin")
    pairs = old.with_columns(twin).join(new.with_columns(twin), on=[*_LOOKS, "twin"])
    return pairs.select("old", "sense")


def _overlaps(old: pl.DataFrame, new: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """Each related pair of a registered and a new sense, and how much of each is shared."""
    listed = (
        old.select("old", "name", member=pl.col("members").str.split(" "))
        .with_columns(size=pl.col("member").list.len())
        .explode("member")
        .join(new.select("name", "word").unique(), on="name")
        .select("old", "size", key=_key(pl.col("word"), pl.col("member").cast(pl.Categorical)))
    )
    word = pl.lit(new["word"]).gather("sense")
    held = members.select("sense", "rank", key=_key(word, pl.col("member")))
    # Members that the other side lacks altogether say nothing of a split or a merger.
    held = held.join(listed, on="key", how="semi").group_by("sense", "key").agg(pl.min("rank"))
    listed = listed.join(held, on="key", how="semi").unique()
    found = listed.group_by("old").agg(pl.first("size"), found=pl.len())
    known = held.filter(pl.col("rank") <= _REGISTERED).group_by("sense").len("known")
    return (
        _shared(listed, held, new["cid"], dict(old.select("old", "cid").iter_rows()))
        .join(found, on="old")
        .filter(pl.col("len") >= (pl.col("size") * _ENOUGH_OF_FEW).clip(upper_bound=_ENOUGH))
        .join(known, on="sense", how="left")
        .with_columns(
            of_old=pl.col("len") / pl.col("found"),
            of_new=(pl.col("strong") / pl.col("known")).fill_null(0),
        )
    )


def _shared(
    listed: pl.DataFrame, held: pl.DataFrame, cids: pl.Series, old_cids: dict[int, int]
) -> pl.DataFrame:
    """For each `old` sense, the new ones that share most members with it: how many (`len`), how
    many of those are `strong` in the new one, and how many are in its `head`.

    One sparse product counts all three, as the digits of a number in the base `_BASE`.
    """
    keys, rank = listed["key"].unique().sort(), pl.col("rank")
    digits = held.select(1 + _BASE * (rank <= _REGISTERED) + _BASE**2 * (rank <= _HEAD)).to_series()
    olds = max(old_cids, default=0) + 1
    by_old = to_matrix(listed["old"], keys.search_sorted(listed["key"]), None, (olds, len(keys)))
    by_key = to_matrix(
        keys.search_sorted(held["key"]), held["sense"], digits, (len(keys), len(cids))
    )
    count, blocks = pl.col("count").cast(pl.Int64), []
    for start, stop in spans(olds, _BLOCK_SENSES):
        pairs = to_table(by_old[start:stop] @ by_key, "old", "sense", "count").select(
            pl.col("old").cast(Id) + start,
            pl.col("sense").cast(Id),
            len=count % _BASE,
            strong=count // _BASE % _BASE,
            head=count // _BASE**2,
        )
        # Among equals, as in a word with thousands of like senses, the nearer number goes first.
        own_cids = pl.Series([old_cids.get(old, 0) for old in range(start, stop)])
        apart = (cids.gather(pairs["sense"]) - own_cids.gather(pairs["old"] - start)).abs()
        order = "old", -(pl.col("len") + pl.col("strong")), "apart", "sense"
        blocks.append(best(pairs.with_columns(apart=apart).sort(order), _MOST_RELATED, of="old"))
    return pl.concat(blocks)


def _key(word: pl.Expr, member: pl.Expr) -> pl.Expr:
    return word.cast(pl.UInt64) * 2**32 + member.to_physical()


def _continued(pairs: pl.DataFrame) -> pl.DataFrame:
    """The pairs that are one meaning: each is most of the other. The closest choose first."""
    candidates = pairs.filter(
        pl.col("head") > 0, pl.col("of_old") > 0.5, pl.col("of_new") > 0.5
    ).sort(-(pl.col("len") + pl.col("strong")).cast(pl.Int64), "old", "sense")
    sense_of: dict[int, int] = {}
    taken = set()
    for old, sense in candidates.select("old", "sense").iter_rows():
        if old not in sense_of and sense not in taken:
            sense_of[old] = sense
            taken.add(sense)
    return pl.DataFrame(list(sense_of.items()), pairs.select("old", "sense").schema, orient="row")


def _numbered(new: pl.DataFrame, old: pl.DataFrame) -> pl.DataFrame:
    """An unmatched sense keeps its own number unless that was ever used; then the next free."""
    unmatched = new.filter(pl.col("kept").is_null()).select("sense", "name", "cid")
    clashing = unmatched.join(old, on=KEY, how="semi", maintain_order="left")
    used = pl.concat(table.select(KEY) for table in (old, unmatched))
    taken = set(used.join(clashing, on="name", how="semi").iter_rows())
    numbers = []
    for _, name, cid in clashing.iter_rows():
        while (name, cid) in taken:
            cid += 1
        taken.add((name, cid))
        numbers.append(cid)
    cids = new["kept"].fill_null(new["cid"]).scatter(clashing["sense"], numbers)
    # Nothing tells twins apart, so they take their numbers in order.
    return new.drop("kept").with_columns(cid=cids).with_columns(pl.col("cid").sort().over(_LOOKS))
