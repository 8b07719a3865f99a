"""Synthesise the sound effects: python -m scripts.make_sounds"""

import math
import struct
import wave
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "sounds"
RATE = 44100
ATTACK = 0.004  # seconds; a sudden start would click


class Note(NamedTuple):
    start: float
    length: float
    pitch: float  # MIDI number
    loudness: float
    bend: float = 0  # the share by which the frequency has changed at the end


EFFECTS = {
    "step": [Note(0, 0.05, 72, 0.16)],
    "step-2": [Note(0, 0.045, 74, 0.13)],
    "step-3": [Note(0, 0.055, 69, 0.16)],
    "step-4": [Note(0, 0.05, 71, 0.14, 0.06)],
    "key": [Note(0.05 * beat, 0.22, pitch, 0.15) for beat, pitch in enumerate((88, 93, 100))],
    # A latch, and then a hinge.
    "door": [Note(0, 0.03, 86, 0.14), Note(0.04, 0.06, 55, 0.22)]
    + [Note(0.1 + 0.03 * beat, 0.05, 62 + beat, 0.08, 0.1) for beat in range(6)],
    "portal": [Note(0, 0.2, 60, 0.2, 2.2), Note(0.14, 0.26, 91, 0.12, -0.55)],
    "ice": [Note(0.035 * beat, 0.16, 98 - beat, 0.06, -0.05) for beat in range(7)],
    # Two soft, low pats, in time with its steps after the mouse's.
    "cat": [Note(0.24, 0.08, 52, 0.17, -0.2), Note(0.41, 0.08, 50, 0.17, -0.2)],
    "wave": [Note(0, 0.18, 55, 0.09, 0.25)],
    "bump": [Note(0, 0.11, 48, 0.34), Note(0.012, 0.09, 53, 0.14)],
    "hint": [Note(0, 0.22, 79, 0.2), Note(0.07, 0.3, 86, 0.17)],
    "finish": [Note(0.1 * beat, 0.5, pitch, 0.26) for beat, pitch in enumerate((67, 72, 76))],
    "par": [Note(0.085 * beat, 0.45, pitch, 0.24) for beat, pitch in enumerate((67, 72, 76, 79))]
    + [Note(0.38, 0.95, pitch, 0.14) for pitch in (72, 79, 84, 88)],
    # Three rising calls and a long chord, for a milestone.
    "fanfare": [
        Note(0.3 * call + 0.075 * beat, 0.4, root + step, 0.2)
        for call, root in enumerate((60, 65, 67))
        for beat, step in enumerate((0, 4, 7, 12))
    ]
    + [Note(0.98, 1.4, pitch, 0.11) for pitch in (48, 60, 72, 76, 79, 84)],
    # Three bubbles, one for each move that mud costs.
    "mud": [Note(0.065 * beat, 0.09, pitch, 0.24, bend=0.9) for beat, pitch in enumerate((52, 50, 55))],
    "switch": [Note(0, 0.025, 91, 0.16), Note(0.05, 0.04, 84, 0.18), Note(0.05, 0.2, 55, 0.22)],
    # Wood that judders over the floor.
    "push": [
        Note(0.022 * beat, 0.06, pitch, 0.2, -0.1) for beat, pitch in enumerate((47, 50, 46, 51, 45, 49, 44))
    ],
    # The same, and then a thud as the crate lands.
    "fill": [Note(0.022 * beat, 0.06, pitch, 0.18, -0.1) for beat, pitch in enumerate((47, 50, 46, 51, 45))]
    + [Note(0.2, 0.2, 62, 0.1, -0.6), Note(0.38, 0.34, 43, 0.5, -0.35), Note(0.38, 0.08, 57, 0.2)],
    # A step, and then a small mew as the cat lands.
    "caught": [Note(0, 0.05, 72, 0.16), Note(0.26, 0.2, 76, 0.14, 0.5), Note(0.36, 0.5, 81, 0.17, -0.4)],
    "count": [Note(0, 0.18, 69, 0.24)],
    "go": [Note(0, 0.45, 81, 0.22), Note(0, 0.45, 69, 0.14)],
    "lost": [Note(0.14 * beat, 0.5, pitch, 0.24) for beat, pitch in enumerate((67, 64, 60))],
}


def mallet(note: Note, time: float) -> float:
    """A soft struck tone: a sine with a little of its octave, dying away to nothing."""
    age = time - note.start
    if not 0 <= age < note.length:
        return 0
    phase = math.tau * 440 * 2 ** ((note.pitch - 69) / 12) * age
    phase *= 1 + note.bend * age / note.length / 2
    fade = (1 - age / note.length) ** 3
    return note.loudness * min(1, age / ATTACK) * fade * (math.sin(phase) + 0.25 * fade * math.sin(2 * phase))


if __name__ == "__main__":
    for name, notes in EFFECTS.items():
        frames = range(round(RATE * max(note.start + note.length for note in notes)))
        samples = [round(32767 * sum(mallet(note, frame / RATE) for note in notes)) for frame in frames]
        with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(struct.pack(f"<{len(samples)}h", *samples))
