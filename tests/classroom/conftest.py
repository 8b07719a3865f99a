import pytest

from game.classroom import runner


@pytest.fixture
def saved(tmp_path):
    def save(source, name="program.py", encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source, encoding)
        return tmp_path / name

    return save


@pytest.fixture
def short_limits(monkeypatch):
    """The limits are on CPU time, so a busy machine does not bring a right answer any nearer to them."""
    monkeypatch.setattr(runner, "MAX_SECONDS", 0.1)
    monkeypatch.setattr(runner, "RETRY_SECONDS", 0.03)
    monkeypatch.setattr(runner, "POLL_SECONDS", 0.02)
