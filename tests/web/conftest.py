import pytest

from tests.served import Served


@pytest.fixture(scope="module")
def _server(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("games")) as served:
        yield served


@pytest.fixture
def served(_server):
    yield _server
    _server.hang_up()
