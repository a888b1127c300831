import pytest
import trustme

from tests.operations.installing import install_wheel


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The programs of a new environment that has Manx as the Dockerfile installs it."""
    return install_wheel(tmp_path_factory.mktemp("wheel"))


@pytest.fixture(params=["site", pytest.param("cluster", marks=pytest.mark.slow)])
def either_form(request):
    """A `Site` in one process, and then one with separate workers. Start it with `running`."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def authority(tmp_path):
    """A private certificate authority. Its own certificate is at `authority.file`."""
    authority = trustme.CA()
    authority.file = str(tmp_path / "authority.pem")
    authority.cert_pem.write_to_path(authority.file)
    return authority
