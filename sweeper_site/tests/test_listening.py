import pytest

from sweeper_site.configuration.variables import SetUpError
from sweeper_site.server.listening import Bind


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("0.0.0.0:80", ("0.0.0.0", 80)),
        (" localhost:8001 ", ("localhost", 8001)),
        ("[::1]:8001", ("::1", 8001)),
        (":8001", ("127.0.0.1", 8001)),
        ("8001", ("127.0.0.1", 8001)),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, meant):
    assert Bind.parse(typed, "127.0.0.1") == meant


@pytest.mark.parametrize(
    "typed", ["", "localhost", "a:0", "a:65536", "http://a:80", "a:" + "9" * 99]
)
def test_a_bad_address_gets_an_example(typed):
    with pytest.raises(SetUpError, match="--bind takes HOST:PORT"):
        Bind.parse(typed, "127.0.0.1")
