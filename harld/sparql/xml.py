"""Oxigraph writes control characters into XML as they are, which no parser accepts."""

import re

_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")


def well_formed(xml: bytes) -> bytes:
    """XML 1.0 can't spell most control characters, and reads a bare CR as a line feed."""
    return _NOT_XML.sub("\ufffd".encode(), xml).replace(b"\r", b"&#13;")
