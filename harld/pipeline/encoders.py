"""Which encoder a build from a corpus uses."""

from harld.core.errors import HarldError
from harld.core.languages import primary_subtag
from harld.core.settings import Settings
from harld.core.settings.inputs import NO_ENCODER
from harld.encoder.models import DEFAULT, Encoder, NoEncoderError
from harld.encoder.vectors import dimensions


def chosen_encoder(settings: Settings) -> Encoder | None:
    """It is fetched and tried now, and not after a parse that may take hours."""
    is_english = primary_subtag(settings.language) == "en"
    name = settings.encoder or (DEFAULT if is_english else NO_ENCODER)
    if name == NO_ENCODER or not settings.reaches("senses"):
        return None
    try:
        encoder = Encoder.named(name)
    except NoEncoderError as error:
        raise HarldError(
            f"{error}\nGive --encoder a folder that holds a copy of the model, or build with "
            "--encoder none, which needs no model and finds fewer meanings."
        ) from error
    dimensions(encoder)
    return encoder
