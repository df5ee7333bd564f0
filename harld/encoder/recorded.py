"""Finding again the encoder that some senses were made with."""

import polars as pl

from harld.core.errors import HarldError
from harld.encoder.models import Encoder, NoEncoderError


def encoder_of(record: pl.DataFrame) -> Encoder | None:
    """The encoder in the table `Inventory.encoder`. No other gives vectors like the senses'."""
    if record.is_empty():
        return None
    name, contents = record.select("name", "contents").row(0)
    remedy = "The senses were found with it: put it back, or build again with another --encoder."
    try:
        encoder = Encoder.named(name)
    except NoEncoderError as error:
        raise HarldError(f"{error} {remedy}") from error
    if encoder.contents != contents:
        raise HarldError(f"The encoder {name} has changed. {remedy}")
    return encoder
