"""Taking over the settings of a workspace's earlier builds, so that a rebuild loses none."""

import dataclasses
import json
from pathlib import Path
from typing import Any

from harld.core import progress
from harld.core.settings import Choice, Settings, choose, placed, read_config
from harld.core.settings.fields import key_of
from harld.formats.kinds import likely_kinds
from harld.pipeline.sources import input_files
from harld.workspace.builds import Record, last_record
from harld.workspace.folder import CONFIG, Workspace
from harld.workspace.releases import all_releases, is_loopback, readable

# These say how one build runs.
_PASSING = {"until", "jobs", "scheduler", "change_uris", "accept_retirements", "reset"}
# These mean something only for the kind of input that they were given with.
_OF_THE_INPUT = {"from_", "pool_vectors", "find_multiwords", "encoder", "model", "examples"}
# Older records hold every setting, chosen or not. These were once the defaults.
_FORMER_DEFAULTS = {"type_threshold": 0.65}


def choose_for(
    workspace: Workspace, inputs: list[Path], config: Path | str | None, keywords: dict[str, Any]
) -> Choice:
    """Earlier builds' settings, overridden by the workspace's harld.toml, then by the config file,
    then by keywords. What is taken over, and what changes, is noted."""
    own = read_config(workspace.root / CONFIG) if (workspace.root / CONFIG).is_file() else {}
    given = (read_config(Path(config)) if config else {}) | Settings.given(keywords)
    record = last_record(workspace)
    saved = _last_saved(workspace, record)
    last = Settings.from_saved(saved) if saved else None
    kept = _still_wanted(_earlier(record, saved), last, choose(None, **own | given))
    if _is_other_input(kept, own | given, inputs, record.inputs):
        kept = {name: value for name, value in kept.items() if name not in _OF_THE_INPUT}
    settings = choose(None, **kept | own | given)
    if taken := {name: value for name, value in kept.items() if name not in own | given}:
        progress.note(f"Kept from earlier builds: {_listed(taken)}. --reset NAME forgets one.")
    lasting = {name: placed(Path.cwd(), name, value) for name, value in (kept | given).items()}
    # The workspace's own file is read again each time, so deleting a line of it must count.
    lasting = {
        k: v for k, v in lasting.items() if k not in _PASSING and (k in given or k not in own)
    }
    _note_changes(last or settings, settings)
    return Choice(settings, lasting)


def _earlier(record: Record, saved: dict[str, Any]) -> dict[str, Any]:
    known = {key_of(field.name): field.name for field in dataclasses.fields(Settings)}
    if record.chosen is not None:
        return {name: value for name, value in record.chosen.items() if key_of(name) in known}
    values = vars(settings := Settings.from_saved(saved))
    usual = vars(choose(preset=settings.preset)) | {"preset": "default"}
    names = {known[key] for key in map(key_of, saved) if key in known} - _PASSING
    return {
        name: values[name]
        for name in sorted(names)
        if values[name] not in (usual[name], _FORMER_DEFAULTS.get(name))
    }


def _last_saved(workspace: Workspace, record: Record) -> dict[str, Any]:
    """The last build's settings. The newest release's stand in if they are lost, or if an earlier
    harld, which took nothing over, stopped that build early."""
    newest = readable(all_releases(workspace))[-1:]
    is_telling = record.settings and (record.chosen is not None or not record.settings.get("until"))
    return newest[0].manifest.settings if newest and not is_telling else record.settings


def _still_wanted(
    earlier: dict[str, Any], before: Settings | None, now: Settings
) -> dict[str, Any]:
    dropped = {Settings.field_named(name).name for name in now.reset if name != "all"}
    if not before or "all" in now.reset:
        return {}
    # Sentences that a trial showed to its author are not thereby meant for the public.
    if is_loopback(before.base_uri) and not is_loopback(now.base_uri):
        dropped.add("examples")
    # The newest release has a copy of each of these.
    dropped |= {
        name
        for name in ("corrections", "ids")
        if name in earlier and not Path(earlier[name]).exists()
    }
    return {name: value for name, value in earlier.items() if name not in dropped}


def _is_other_input(
    kept: dict[str, Any], given: dict[str, Any], inputs: list[Path], earlier_files: list[str]
) -> bool:
    kind = kept.get("from_")
    if "from_" in given:
        return given["from_"] != kind and not {given["from_"], kind} <= {None, "text", "conllu"}
    if kind is None:
        return False
    settings = choose(encoding=(kept | given).get("encoding"))
    largest = max(input_files(inputs, settings), key=lambda path: path.stat().st_size)
    likely = likely_kinds(largest, settings.encoding)
    return kind not in likely if likely else largest.name not in earlier_files


def _note_changes(before: Settings, settings: Settings) -> None:
    changes = [
        f"{key_of(name)} from {_written(old)} to {_written(new)}"
        for (name, old), new in zip(vars(before).items(), vars(settings).values(), strict=True)
        if name not in _PASSING and placed(Path.cwd(), name, old) != placed(Path.cwd(), name, new)
    ]
    if changes:
        progress.note(f"Changed since the last build: {'; '.join(changes)}.")


def _listed(values: dict[str, Any]) -> str:
    return ", ".join(f"{key_of(name)} = {_written(value)}" for name, value in values.items())


def _written(value: Any) -> str:
    return "nothing" if value in (None, ()) else json.dumps(value, ensure_ascii=False, default=str)
