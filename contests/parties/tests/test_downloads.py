"""The host's files, as a spreadsheet reads them."""

import io
import re

import openpyxl
import pytest

from contests.parties import hosting
from contests.rooms.models import Member
from contests.tests.partying import game_of, party_of
from contests.tests.playing import win


@pytest.fixture
def party(ada, clock):
    party, first, *_ = party_of(ada, "007", "1-2", "1e5", "Mia")
    hosting.start_round(party)
    clock.advance(seconds=3)
    win(game_of(party, first), 61_250)
    hosting.end_round(party, clock.now)
    return party


@pytest.mark.parametrize("typed", ["=1+1", "{=1}", "http://x.example"])
def test_the_main_download_has_numbers_as_numbers_and_names_as_text(party, ada_client, typed):
    Member.objects.filter(nickname="Mia").update(nickname=typed)
    page = ada_client.get(party.get_absolute_url()).text
    address = re.search(r'id="download"[^>]* href="([^"]+)"', page)[1]
    download = ada_client.get(address, headers={"Accept-Language": "de-DE"})
    assert download["Content-Disposition"].endswith('.xlsx"')
    sheet = openpyxl.load_workbook(io.BytesIO(download.content)).active
    assert list(sheet.values)[1:] == [
        (1, "007", 150, 150, 61.25, 100, 0),
        *((2, name, 0, 0, None, 0, 0) for name in ("1-2", "1e5", typed)),
    ]
    assert {(cell.data_type, cell.hyperlink) for cell in sheet["B"]} == {("s", None)}


def test_only_the_host_gets_the_workbook(party, bea, client_of):
    address = f"{party.get_absolute_url()}results.xlsx"
    assert [client_of(other).get(address).status_code for other in (bea, None)] == [403, 403]


@pytest.mark.parametrize(
    ("languages", "cell", "decimal"),
    [
        ("es-MX,es;q=0.9", ",", "."),
        ("es-US", ",", "."),
        ("es-419", ",", "."),
        ("es, ES-mx;q=0.9", ",", "."),
        ("es-AR", ";", ","),
        ("es-ES", ";", ","),
        ("de,en-US;q=0.7,en;q=0.3", ";", ","),
        ("de-CH", ";", "."),
        ("fr-FR", ";", ","),
        ("fr-CA", ";", ","),
        ("en-CA", ",", "."),
        ("en-BR", ";", ","),
        ("zh-Hans-CN", ",", "."),
        ("xx-QQ", ",", "."),
        ("*;;,,../x", ",", "."),
        ("", ",", "."),
    ],
)
def test_the_csv_file_goes_by_the_browsers_region(party, ada_client, languages, cell, decimal):
    address = f"{party.get_absolute_url()}results.csv"
    lines = ada_client.get(address, headers={"Accept-Language": languages}).text.splitlines()
    assert lines[1].split(cell) == ["1", "007", "150", "150", f"61{decimal}250", "100", "0"]
