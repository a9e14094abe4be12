import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    from .server import Server

    running = Server(tmp_path_factory.mktemp("games"))
    yield running
    running.kill()
