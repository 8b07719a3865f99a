// Turns a finger, or a mouse, into taps and moves.
//
// In a puzzle a swipe is one move. In a plain maze it runs to the next fork, and the finger may then turn
// without lifting: a turn that follows a bend already taken does nothing, and any other sets off from the fork.

const SWIPE_PIXELS = 22;
const LEAST_TURN_PIXELS = 14;
const MOST_TURN_PIXELS = 28;
const TREMBLE_PIXELS = 4;
const DRAG_MS = 300; // Until then a long stroke is still one swipe.
const HOLD_MS = 450;
const REPEAT_MS = 130;

function directionOf(right, down) {
  if (Math.abs(right) > Math.abs(down)) return right > 0 ? "R" : "L";
  return down > 0 ? "D" : "U";
}

// The straight parts of some steps, each with its move and its length.
function legsOf(steps) {
  const legs = [];
  for (const { move } of steps) {
    if (legs.at(-1)?.move !== move) legs.push({ move, length: 0 });
    legs.at(-1).length += 1;
  }
  return legs;
}

class Finger {
  // `player` has `swipe(move)`, which gives the steps made, `tap(x, y)`, `steers()` and `tilePixels()`.
  constructor(areas, player) {
    this.player = player;
    this.touch = null;
    for (const area of areas) {
      area.addEventListener("pointerdown", (event) => this.press(event));
      // Otherwise Chromium takes a quick swipe for a fling, and spends the next tap on stopping it.
      area.addEventListener("touchmove", (event) => {
        if (this.touch && event.cancelable) event.preventDefault();
      });
    }
    addEventListener("pointermove", (event) => this.drag(event));
    addEventListener("pointerup", () => this.lift());
    for (const name of ["pointercancel", "blur"]) addEventListener(name, () => this.forget());
  }

  press(event) {
    this.forget();
    if (!event.isPrimary || event.button !== 0) return;
    const at = [event.clientX, event.clientY];
    this.touch = { from: at, restsAt: at, since: Date.now(), move: null, legs: [], travelled: 0 };
  }

  lift() {
    if (this.touch && !this.touch.move) this.player.tap(...this.touch.from);
    this.forget();
  }

  forget() {
    clearTimeout(this.touch?.timer);
    this.touch = null;
  }

  drag(event) {
    const { touch } = this;
    if (!touch) return;
    const at = [event.clientX, event.clientY];
    const [right, down] = [at[0] - touch.from[0], at[1] - touch.from[1]];
    const [move, distance] = [directionOf(right, down), Math.hypot(right, down)];
    if (!touch.move) {
      if (distance < SWIPE_PIXELS) return;
      this.setOff(move);
      Object.assign(touch, { from: at, travelled: distance });
    } else if (move === touch.move && distance >= TREMBLE_PIXELS) {
      Object.assign(touch, { from: at, travelled: touch.travelled + distance });
      if (this.player.steers() && Date.now() - touch.since >= DRAG_MS) this.passForks();
    } else if (distance >= this.turnPixels()) {
      if (this.player.steers()) this.turn(move);
      Object.assign(touch, { from: at, travelled: distance });
    }
    if (Math.hypot(at[0] - touch.restsAt[0], at[1] - touch.restsAt[1]) >= TREMBLE_PIXELS) {
      touch.restsAt = at;
      this.repeatAfter(HOLD_MS);
    }
  }

  setOff(move) {
    const steps = this.player.swipe(move);
    Object.assign(this.touch, { move, legs: legsOf(steps), travelled: 0, repeats: steps.length === 1 });
  }

  turn(move) {
    const { touch } = this;
    this.passForks();
    if (touch.legs[1]?.move !== move) return this.setOff(move);
    touch.legs.shift();
    touch.move = move;
  }

  // A little over a tile, so that the shortest corridor can be traced.
  turnPixels() {
    return Math.min(MOST_TURN_PIXELS, Math.max(LEAST_TURN_PIXELS, 1.2 * this.player.tilePixels()));
  }

  // Goes straight on at each fork that the finger has left behind.
  passForks() {
    const { touch } = this;
    while (touch.legs.length === 1) {
      const beyond = touch.travelled - touch.legs[0].length * this.player.tilePixels();
      if (beyond < this.turnPixels()) return;
      this.setOff(touch.move);
      touch.travelled = beyond;
    }
  }

  // A finger that rests after a single move repeats it, as a key does.
  repeatAfter(delay) {
    clearTimeout(this.touch.timer);
    if (!this.touch.repeats) return;
    this.touch.timer = setTimeout(() => {
      this.setOff(this.touch.move);
      this.repeatAfter(REPEAT_MS);
    }, delay);
  }
}
