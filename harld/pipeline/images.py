"""Where a build's pictures come from."""

from collections.abc import Callable
from pathlib import Path

import polars as pl

from harld.core.settings.inputs import COMMONS
from harld.core.tables import Inventory
from harld.formats.images import read_images
from harld.pipeline.context import Build
from harld.pipeline.sources import input_files
from harld.remote.commons import Commons, commons_images


def image_source(build: Build) -> tuple[object, Callable[[Inventory], pl.DataFrame]]:
    """What the pictures depend on, and the function that finds them for an inventory."""
    settings = build.settings
    if settings.images == COMMONS:
        cache = build.workspace.root / "cache" / COMMONS
        commons = Commons(settings.image_api, cache, settings.image_rate, settings.contact)
        limit = settings.image_searches
        return [settings.image_api, limit], lambda senses: commons_images(senses, limit, commons)
    files = input_files([Path(str(settings.images))], settings)
    depends_on = [build.register(files), settings.encoding]
    return depends_on, lambda senses: read_images(files, senses, settings.encoding)
