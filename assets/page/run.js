// A run, and what the browser keeps of it. Nothing stored is cached, since another tab may change it.

const MAX_STARS = 3;
const DAY_MS = 24 * 60 * 60 * 1000;

const unstored = new Map(); // Where the browser forbids storage, things last until the page is closed.

// `storage` is "localStorage", or "sessionStorage" for what belongs to this tab. Even naming one may fail.
function recall(key, storage = "localStorage") {
  try {
    return unstored.get(storage + key) ?? JSON.parse(window[storage].getItem(`meiro ${key}`));
  } catch {
    return null;
  }
}

function keep(key, value, storage = "localStorage") {
  try {
    window[storage].setItem(`meiro ${key}`, JSON.stringify(value));
    unstored.delete(storage + key);
  } catch {
    unstored.set(storage + key, value);
  }
}

// A daily goes by its day, since its maze comes round again.
const keyOf = (maze) => maze.day || maze.digest;
const starsOn = (key) => ([1, 2, 3].includes(recall(key)) ? recall(key) : 0);

// Days are written as 2030-01-31, and reckoned in UTC, where each has 24 hours.

const daysAfter = (day, count) => new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);
const weekdayOf = (day) => (new Date(day).getUTCDay() + 6) % 7;
const weekOf = (day) => Array.from({ length: 7 }, (_, n) => daysAfter(day, n - weekdayOf(day)));

function today() {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

// Days in a row up to today, whose maze may still be to come.
function streak() {
  const counts = (day) => recall(`streak ${day}`) === true;
  const last = [1, 0, -1].map((later) => daysAfter(today(), later)).find(counts);
  let length = 0;
  while (last && counts(daysAfter(last, -length))) length += 1;
  return length;
}

class Run {
  // `stored` is what `toJSON` gave. Whatever makes no sense in it is left out.
  constructor(table, stored) {
    this.table = table;
    this.key = keyOf(table.maze);
    this.gestures = []; // each has the steps of one swipe or key, which Undo takes back together
    this.hinted = Boolean(stored?.hinted);
    this.nudged = Boolean(stored?.nudged);
    this.undone = Boolean(stored?.undone);
    this.attempt = Number(stored?.attempt) || 0;
    this.seconds = Number(stored?.seconds) || 0;
    this.begunOn = stored?.begunOn ?? null;
    for (const moves of String(stored?.route ?? "").split(" ")) this.walk(moves);
  }

  toJSON() {
    const route = this.gestures.map((steps) => steps.map((step) => step.move).join("")).join(" ");
    const { hinted, nudged, undone, attempt, seconds, begunOn } = this;
    return { route, hinted, nudged, undone, attempt, seconds, begunOn };
  }

  get steps() {
    return this.gestures.flat();
  }

  get state() {
    return this.gestures.at(-1)?.at(-1).to ?? this.table.start;
  }

  get moves() {
    return this.steps.reduce((sum, step) => sum + step.cost, 0);
  }

  get isFinished() {
    return isGoal(this.state);
  }

  get hasMoved() {
    return this.gestures.length > 0 || this.undone;
  }

  get hadHelp() {
    return this.hinted || this.nudged;
  }

  get stars() {
    if (this.hinted || this.moves > this.table.maze.mostForTwoStars) return 1;
    return this.moves > this.table.par || this.nudged ? 2 : MAX_STARS;
  }

  // Makes some moves as one gesture, as far as they can be made, and gives their steps.
  walk(moves) {
    const steps = [];
    for (const move of moves) {
      const step = this.table.step(steps.at(-1)?.to ?? this.state, move);
      if (!step) break;
      steps.push(step);
    }
    if (steps.length) this.gestures.push(steps);
    return steps;
  }

  undo() {
    this.undone = true;
    return this.gestures.pop();
  }

  // A restart keeps the clock running.
  again() {
    return new Run(this.table, this.isFinished ? null : { seconds: this.seconds, begunOn: this.begunOn });
  }

  // Help counts even with no move. A run that goes on after a later one knows more, so it is counted again.
  countAttempt() {
    if (!this.hasMoved && !this.hadHelp) return;
    const attempts = Number(recall(`attempts ${this.key}`)) || 0;
    if (this.attempt < Math.max(1, attempts)) keep(`attempts ${this.key}`, (this.attempt = attempts + 1));
    const { day } = this.table.maze;
    if (!this.begunOn || this.begunOn < day) this.begunOn = today();
  }

  keepResult() {
    const { day } = this.table.maze;
    if (day && this.stars > starsOn(this.key)) keep(`best ${day}`, this.toJSON());
    keep(this.key, Math.max(starsOn(this.key), this.stars));
    // A day either side will do, so that time zones break no streak.
    if (day && Math.abs(Date.parse(this.begunOn) - Date.parse(day)) <= DAY_MS) keep(`streak ${day}`, true);
  }
}
