"""One server, one site and one browser for all of these tests."""

import pytest

from tests.api.live_server import LiveServer
from tests.browser.chromium import open_chromium
from tests.browser.local_site import LocalSite
from tests.data.sites import Sites


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with LiveServer(tmp_path_factory.mktemp("server") / "data") as live:
        yield live


@pytest.fixture(scope="package")
def site():
    with LocalSite() as local:
        yield local


@pytest.fixture
def sites():
    with Sites() as shops:
        yield shops


@pytest.fixture(scope="package")
def shared_chromium(tmp_path_factory):
    # On a machine without a graphics card, Chromium would spend processor time on emulating one.
    with open_chromium(tmp_path_factory.mktemp("profile"), switches=["--disable-gpu"]) as browser:
        yield browser


@pytest.fixture
def chromium(shared_chromium, server):
    """Paired with `server`. The panel may be open from an earlier test. An uncaught error in it fails the test."""
    shared_chromium.pair(server)
    shared_chromium.errors.clear()
    yield shared_chromium
    assert shared_chromium.errors == []
