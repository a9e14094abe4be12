import pytest
from hypothesis import settings

settings.register_profile(
    "seeded", derandomize=True, max_examples=150, deadline=None, database=None
)
settings.register_profile(
    "long", derandomize=False, max_examples=30_000, deadline=2000, database=None
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    from .server import Server

    running = Server(tmp_path_factory.mktemp("games"))
    yield running
    running.kill()
