import pytest


@pytest.fixture
def written(game, monkeypatch):
    """Gives all the text of the next frame."""
    texts, canvas = [], type(game.app.canvas)
    text = canvas.text
    monkeypatch.setattr(
        canvas, "text", lambda *given, **named: texts.append(given[1]) or text(*given, **named)
    )

    def frame():
        texts.clear()
        game.send()
        return " | ".join(texts)

    return frame
