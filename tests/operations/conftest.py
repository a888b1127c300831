import pytest

from tests.operations.installing import install_wheel


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The programs of a new environment that has Manx as the Dockerfile installs it."""
    return install_wheel(tmp_path_factory.mktemp("wheel"))
