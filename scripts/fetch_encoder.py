"""Fetch the default encoder into Hugging Face's cache, unless it is there.

Only building from text needs it, and that tries again, so a failure is not fatal.
"""

from harld.encoder.models import DEFAULT, Encoder, NoEncoderError

try:
    Encoder.named(DEFAULT)
except NoEncoderError as error:
    print(f"{error} All but building from text works without it.")
