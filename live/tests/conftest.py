import pytest

from live import hub, topics


class Notes(dict):
    """The topics "note.NAME". A note may be a function, which is called for each snapshot."""

    reads = 0

    def snapshot(self, name):
        self.reads += 1
        note = self.get(name)
        return note() if callable(note) else note


@pytest.fixture
def notes(monkeypatch):
    notes = Notes(a="<p>A</p>", b="<p>B</p>")
    monkeypatch.setitem(topics._snapshots, "note", notes.snapshot)
    # Nothing is read again unless a test asks for that.
    monkeypatch.setattr(hub, "RESYNC_SECONDS", 3600)
    return notes
