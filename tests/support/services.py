"""Fixtures for lexicons and remote services, all on loopback."""

import re
import socket
from pathlib import Path

import pytest

from harld.remote import http
from tests.support import DATA, babelnet, engines, require
from tests.support.proxy import Proxy, forwarding_to, no_rows
from tests.support.wordnets import write_oewn_extract


@pytest.fixture(scope="session")
def dead_endpoint():
    """An address on a port that is ours, where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/sparql"


@pytest.fixture(autouse=True)
def _away_from_live_services(monkeypatch, tmp_path, dead_endpoint):
    monkeypatch.setenv("BABELNET_ENDPOINT", dead_endpoint)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.delenv("BABELNET_KEY", raising=False)


@pytest.fixture
def key(monkeypatch):
    monkeypatch.setenv("BABELNET_KEY", "secret-0123-key")
    return "secret-0123-key"


@pytest.fixture
def pauses(monkeypatch):
    """The back-off that would have been slept."""
    slept = []
    monkeypatch.setattr(http, "sleep", slept.append)
    return slept


@pytest.fixture(scope="session")
def debian_wordnet():
    folder = Path("/usr/share/wordnet")
    require((folder / "data.noun").is_file(), "Debian's wordnet-base is not installed")
    return folder


@pytest.fixture(scope="session")
def virtuoso(tmp_path_factory):
    """Virtuoso, holding the BabelNet stand-in, with a low row limit."""
    with engines.virtuoso(tmp_path_factory.mktemp("virtuoso"), babelnet.ntriples()) as url:
        yield url


@pytest.fixture(scope="session")
def oxigraph(tmp_path_factory):
    server = engines.Oxigraph()
    with server.running(tmp_path_factory.mktemp("oxigraph")):
        yield server


@pytest.fixture
def proxy():
    """Starts a proxy in front of an endpoint's URL or of a function."""
    started = []

    def start(behind):
        started.append(Proxy(forwarding_to(behind) if isinstance(behind, str) else behind))
        return started[-1]

    yield start
    for one in started:
        one.close()


@pytest.fixture
def canary(proxy):
    """An endpoint that nothing may call."""
    watched = proxy(no_rows)
    yield watched
    assert watched.requests == []


@pytest.fixture(scope="session")
def oewn_extract(shared_data, tmp_path_factory):
    words = set(re.findall(r"(\w[\w ]*)#", (DATA / "senses.tsv").read_text()))
    source = shared_data / "lexicons" / "english-wordnet-2024.xml.xz"
    return write_oewn_extract(tmp_path_factory.mktemp("oewn") / "oewn.xml", source, words)
