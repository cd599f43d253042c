"""Which party `sweeper party` takes up. tests/hosting runs the command itself."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from contests import limits, ticker
from contests.parties import hosting
from contests.parties.models import Party
from contests.tests.partying import join, party_of
from sweeper_site.configuration.variables import SetUpError
from sweeper_site.operations.party import greeting
from sweeper_site.server.listening import Bind


@pytest.fixture
def wait(monkeypatch):
    def for_a_while(span):
        later = timezone.now() + span
        monkeypatch.setattr(timezone, "now", lambda: later)

    return for_a_while


@pytest.fixture
def run(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path

    def command(resume=None):
        printed = "\n".join(greeting(Bind("127.0.0.1", 8000), "sweeper", False, resume))
        code = re.search(r"Players join at: .*/party/(\w+)/", printed)[1]
        return Party.objects.get(code=code), printed

    return command


@pytest.fixture
def playing(run):
    """A party whose first round has just begun."""
    party, _ = run()
    join(party, "Mia")
    hosting.start_round(party)
    return party


def test_the_next_class_gets_a_new_party_and_the_old_results_can_be_reached(run, playing, wait):
    hosting.end_round(playing, timezone.now())
    wait(timedelta(minutes=11))
    party, printed = run()
    assert party != playing
    assert f"{playing.get_absolute_url()}\n" in printed
    assert f"sweeper party --resume {playing.code}" in printed
    assert run(resume=f" {playing.code.upper()}")[0] == playing
    assert run()[0] == playing
    assert run(resume=party.code)[0] == party


@pytest.mark.parametrize("was_up", [True, False])
@pytest.mark.parametrize(("since", "goes_on"), [(3, True), (599, True), (610, False)])
def test_the_break_counts_from_the_end_of_the_last_round(
    run, playing, wait, was_up, since, goes_on
):
    hosting.finish(playing, timezone.now())
    wait(playing.latest_round.closes_at - timezone.now() + timedelta(seconds=since))
    if was_up:
        ticker.tick(timezone.now())
    assert (run()[0] == playing) == goes_on


def test_a_round_that_can_still_be_played_goes_on(run, wait):
    party, _ = run()
    join(party, "Mia")
    hosting.start_round(party, options=hosting.Options("hard"))
    wait(limits.RACE_TIME["hard"] - timedelta(minutes=1))
    assert run()[0] == party


def test_it_never_hands_over_a_players_party(run, playing, ada):
    with pytest.raises(SetUpError, match=f"made no party with the code.*{playing.code}"):
        run(resume=party_of(ada)[0].code)
