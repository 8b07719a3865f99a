// Plays the mazes by looking each move up in their tables, which game/formats/export/web.py describes.
// It follows board.js in the same script.

const SWIPE_PIXELS = 22;
const TREMBLE_PIXELS = 4;
const HOLD_MS = 450;
const REPEAT_MS = 130;
const MAX_HINT_STEPS = 1500;
const MAX_STARS = 3;

const { words, mazes } = JSON.parse(byId("data").textContent);
const hintedMazes = new Set(); // a restart does not make the player forget the route
const bestStars = new Map(mazes.map((maze) => [maze, storedStars(maze)]));
let maze, board, start, steps;
let hint = null; // the steps that are shown, or null while the hint is off

// The table

function readState(number) {
  const [tile, left, look, groups, ...exits] = maze.states[number];
  const pieces = groups.flatMap((group) => {
    const [symbol, ...tiles] = maze.groups[group];
    return tiles.map((tile) => ({ symbol, tile }));
  });
  return { number, tile, left, look: maze.looks[look], pieces, exits };
}

// Gives null for a move that can't be made.
function readStep(from, move) {
  const exit = from.exits[Object.keys(maze.directions).indexOf(move)];
  if (!exit) return null;
  const [cost, length, changesWays, isPush, ...moved] = maze.steps[exit[1]];
  const [down, right] = maze.directions[move];
  const path = Array.from({ length: length + 1 }, (_, n) => from.tile + n * (down * maze.width + right));
  const motions = moved.map(([symbol, ...path]) => ({ symbol, path }));
  return { move, to: readState(exit[0]), cost, path, changesWays, isPush, motions };
}

const current = () => steps.at(-1)?.to ?? start;
const movesMade = () => steps.reduce((sum, step) => sum + step.cost, 0);
const isGoal = (state) => state.left === 0;
const isStuck = (state) => state.left < 0;
const isCaught = (state) => isStuck(state) && state.pieces.some((piece) => piece.tile === state.tile);

// The hint

function bestStep(state) {
  const all = Object.keys(maze.directions).map((move) => readStep(state, move));
  return all.find((step) => step && !isStuck(step.to) && step.to.left === state.left - step.cost);
}

// As much of the shortest route as can be drawn plainly, like `first_stretch` in game/play/help.py.
function firstStretch(state) {
  const stretch = [];
  const crossed = new Set([state.tile]);
  for (let step = bestStep(state); step && stretch.length < MAX_HINT_STEPS; step = bestStep(step.to)) {
    const last = stretch.at(-1);
    const tiles = [...step.path.slice(1), step.to.tile];
    if (last && maze.canTangle) {
      const pushesOn = last.isPush && step.isPush && last.move === step.move;
      if (last.changesWays && !pushesOn) break;
      if (tiles.some((tile) => crossed.has(tile))) break;
    }
    stretch.push(step);
    for (const tile of tiles) crossed.add(tile);
  }
  return stretch;
}

// A stretch keeps its end while the player walks along it, so that there is one place to aim at.
function stretchAhead(state) {
  const walked = hint.findIndex((step) => step.to.number === state.number) + 1;
  return walked > 0 && walked < hint.length ? hint.slice(walked) : firstStretch(state);
}

// Stars

function starsEarned() {
  if (hintedMazes.has(maze) || movesMade() > maze.mostForTwoStars) return 1;
  return movesMade() > start.left ? 2 : MAX_STARS;
}

function storedStars({ digest }) {
  try {
    const stars = Number(localStorage.getItem(`meiro ${digest}`));
    return [1, 2, 3].includes(stars) ? stars : 0;
  } catch {
    return 0; // the browser forbids storage
  }
}

function keepStars() {
  bestStars.set(maze, Math.max(bestStars.get(maze), starsEarned()));
  if (mazes.length === 1) return; // only the chooser shows them
  try {
    localStorage.setItem(`meiro ${maze.digest}`, bestStars.get(maze));
  } catch {
    // Without storage they last until the page is closed.
  }
}

// What the player can do

function openMaze(chosen) {
  maze = chosen;
  board = new Board(maze);
  start = readState(0);
  byId("title").textContent = maze.title;
  byId("par").textContent = start.left;
  byId("legend").replaceChildren(...maze.legend.map(legendLine));
  restart();
  byId("chooser").children[mazes.indexOf(maze)].scrollIntoView({ block: "nearest", inline: "center" });
}

function restart() {
  steps = [];
  hint = null;
  board.face([0, 0]);
  show();
}

function walk(move) {
  if (isGoal(current())) return;
  const step = readStep(current(), move);
  board.face(maze.directions[move]);
  if (!step) {
    board.bump(maze.directions[move]);
    return;
  }
  steps.push(step);
  if (isGoal(step.to)) keepStars();
  board.animate(step, false);
  show();
}

function undo() {
  if (!steps.length || isGoal(current())) return;
  board.animate(steps.pop(), true);
  show();
}

function toggleHint() {
  if (isGoal(current())) return;
  hint = hint ? null : [];
  show();
}

function openNext() {
  if (!byId("next").hidden) openMaze(mazes[mazes.indexOf(maze) + 1]);
}

// What the player sees

const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
const counted = (n, one, many) => (n === 1 ? one : fill(many, { n }));
const starText = (stars) => "★".repeat(stars) + "☆".repeat(MAX_STARS - stars);
const starLabel = (stars) => fill(words.stars, { earned: stars, all: MAX_STARS });

function legendLine([icons, rule]) {
  const line = document.createElement("li");
  for (const icon of icons) {
    line.appendChild(svgElement("svg", icon)).setAttribute("viewBox", "-.6 -.6 1.2 1.2");
  }
  line.appendChild(document.createElement("span")).textContent = rule;
  return line;
}

function statusOf(state, hintGoesOn) {
  if (isGoal(state)) {
    const moves = counted(movesMade(), words.one_move, words.many_moves);
    return [fill(words.result, { moves, par: start.left }), "result"];
  }
  if (isCaught(state)) return [words.caught, "warning"];
  if (isStuck(state) && (hint || maze.tellsWhenStuck)) return [words.stuck, "warning"];
  if (hint) {
    const left = counted(state.left, words.one_left, words.many_left);
    return [hintGoesOn ? fill(words.hint_goes_on, { left }) : left, ""];
  }
  if (steps.length) return ["", ""];
  return [matchMedia("(pointer: coarse)").matches ? words.how_with_touch : words.how_with_keys, ""];
}

function show() {
  const state = current();
  const isFinished = isGoal(state);
  if (hint) hint = stretchAhead(state);
  if (hint && !isCaught(state)) hintedMazes.add(maze);
  const hintGoesOn = Boolean(hint?.length) && !isGoal(hint.at(-1).to);
  board.show(state);
  board.showTrail(steps);
  board.showHint(hint ?? [], hintGoesOn);

  const [text, tone] = statusOf(state, hintGoesOn);
  byId("status").textContent = text;
  byId("status").className = tone;
  byId("moves").textContent = movesMade();
  byId("stars").hidden = !isFinished;
  byId("stars").textContent = starText(starsEarned());
  byId("stars").setAttribute("aria-label", starLabel(starsEarned()));
  byId("hinted").hidden = !hintedMazes.has(maze);
  byId("hint").disabled = isFinished;
  byId("hint").setAttribute("aria-pressed", Boolean(hint) && !isFinished);
  byId("undo").disabled = isFinished || !steps.length;
  byId("next").hidden = !isFinished || maze === mazes.at(-1);
  mazes.forEach((listed, place) => {
    const button = byId("chooser").children[place];
    button.lastChild.textContent = starText(bestStars.get(listed));
    button.setAttribute("aria-label", `${place + 1}. ${listed.title}, ${starLabel(bestStars.get(listed))}`);
    button.setAttribute("aria-current", listed === maze);
  });
}

// Input

const MOVE_KEYS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R", W: "U", S: "D", A: "L", D: "R" };
const BUTTON_KEYS = { H: "hint", Z: "undo", Backspace: "undo", R: "restart", M: "zoom", N: "next" };

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // An input method or another alphabet gives no Latin letter, so the key's place is used instead.
  const key = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
  if (key in MOVE_KEYS) {
    walk(MOVE_KEYS[key]);
  } else if (key in BUTTON_KEYS) {
    if (!event.repeat || BUTTON_KEYS[key] === "undo") byId(BUTTON_KEYS[key]).click();
  } else {
    return;
  }
  event.preventDefault();
}

// A swipe is one move, however long it is. A finger that then rests on the screen repeats it, as a key does.
let swipe = null;

function endSwipe() {
  clearTimeout(swipe?.timer);
  swipe = null;
}

function beginSwipe(event) {
  endSwipe();
  if (event.isPrimary && event.button === 0) swipe = { x: event.clientX, y: event.clientY, move: null };
}

function continueSwipe(event) {
  if (!swipe) return;
  const [right, down] = [event.clientX - swipe.x, event.clientY - swipe.y];
  if (Math.hypot(right, down) < (swipe.move ? TREMBLE_PIXELS : SWIPE_PIXELS)) return;
  if (!swipe.move) {
    if (Math.abs(right) > Math.abs(down)) swipe.move = right > 0 ? "R" : "L";
    else swipe.move = down > 0 ? "D" : "U";
    walk(swipe.move);
  }
  clearTimeout(swipe.timer);
  Object.assign(swipe, { x: event.clientX, y: event.clientY, timer: setTimeout(repeatSwipe, HOLD_MS) });
}

function repeatSwipe() {
  walk(swipe.move);
  swipe.timer = setTimeout(repeatSwipe, REPEAT_MS);
}

addEventListener("keydown", onKey);
for (const area of [byId("stage"), byId("message")]) {
  area.addEventListener("pointerdown", beginSwipe);
  // Otherwise Chromium takes a quick swipe for a fling, and spends the next tap on stopping it.
  area.addEventListener("touchmove", (event) => {
    if (swipe && event.cancelable) event.preventDefault();
  });
}
addEventListener("pointermove", continueSwipe);
for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, endSwipe);
byId("hint").onclick = toggleHint;
byId("undo").onclick = undo;
byId("restart").onclick = restart;
byId("zoom").onclick = () => board.toggleZoom();
byId("next").onclick = openNext;

mazes.forEach((listed, place) => {
  const button = byId("chooser").appendChild(document.createElement("button"));
  button.append(place + 1, document.createElement("small"));
  button.title = listed.title;
  button.onclick = () => openMaze(listed);
});
if (mazes.length > 1) {
  byId("chooser").hidden = false;
  byId("subtitle").textContent = document.title;
}
openMaze(mazes[0]);
new ResizeObserver(() => board.aimCamera()).observe(byId("stage"));
