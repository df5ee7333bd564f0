"""Making an earlier release the live one again."""

from harld.core import progress
from harld.core.name_columns import KEY, sense_names
from harld.identity.corrections import read_corrections
from harld.identity.history import withdrawn_history
from harld.identity.register import Register, read_registers, read_undamaged
from harld.pipeline.retirements import senses_in
from harld.publish.mending import make_live, make_whole
from harld.publish.rdf.dumps import joined
from harld.publish.rdf.history import history_lines
from harld.publish.rdf.triples import Writer
from harld.workspace.atomic import replacing
from harld.workspace.folder import CORRECTIONS, REGISTER, Workspace
from harld.workspace.releases import Release, all_releases, readable_live, require_same_uris


def roll_back(workspace: Workspace, wanted: Release, change_uris: bool) -> None:
    copies = [all_releases(workspace)[-1].folder / REGISTER, workspace.root / REGISTER]
    now, live = read_undamaged(copies), readable_live(workspace)
    if (published := live.iris if live else now.iris) and not change_uris:
        require_same_uris(published, wanted.iris)
    make_whole(wanted)
    describe_withdrawn(wanted, now)
    make_live(workspace, wanted)
    if live and (table := live.folder / CORRECTIONS).is_file():
        hidden = read_corrections(table).filter(action="hide")
        back = senses_in(wanted.tables).join(hidden, on=KEY, how="semi").sort(KEY)
        if names := back.select(sense_names()).to_series().to_list():
            progress.note(
                f"These senses were hidden, and are published again: {', '.join(names)}. "
                "A build with the corrections hides them."
            )


def describe_withdrawn(release: Release, now: Register) -> None:
    """Keep the URIs that later releases gave out alive while this one is served."""
    then = read_registers([release.folder / REGISTER])
    lines = history_lines(withdrawn_history(then, now), Writer.of(release.settings))
    with replacing(release.withdrawn) as draft:
        draft.write_bytes(joined(lines))
