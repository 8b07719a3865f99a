// What the player can do, and what they see of it.

const TAP_REACH = 0.9; // tiles; so that a tap on the edge of a wall still means the corridor beside it
const MAX_EARLIER_RUNS = 5;
const LONG_TITLE = 22; // characters

let table, board, run;
let earlier = []; // the runs that restarts have put aside
let wasBroughtBack = false; // whether the run was one of them
let hint = null; // the steps that are shown, or null while the hint is off
let askedForRoute = false; // whether Hint has told that no route is left from here
let notice = ""; // It stands until the next thing is done.
let timedTo = null; // when the run's clock was last brought up to date, or null while the page is hidden

// A pack and the site add functions to these.
const alsoShow = [];
const alsoSave = [];

// Keeping the run

function tick() {
  if (timedTo !== null && !run.isFinished) run.seconds += Math.max(0, Date.now() - timedTo) / 1000;
  timedTo = document.hidden ? null : Date.now();
}

// A reload takes up this tab's run, and a new visit the one that was played last in any tab.
function save(storage) {
  keep(`run ${run.key}`, { run: run.toJSON(), earlier: earlier.map((each) => each.toJSON()) }, storage);
}

// A day's result can still be shared during another try.
function runToShare() {
  const best = run.isFinished ? run : new Run(table, recall(`best ${run.key}`));
  return best.isFinished ? best : null;
}

function takeUp(next) {
  run = next;
  hint = timedTo = null;
  askedForRoute = wasBroughtBack = false;
  tick();
  board.face(null);
}

// What the player can do

function openMaze(maze) {
  table = new Table(maze);
  board = new Board(table);
  const stored = recall(`run ${keyOf(maze)}`, "sessionStorage") ?? recall(`run ${keyOf(maze)}`);
  earlier = Array.isArray(stored?.earlier) ? stored.earlier.map((each) => new Run(table, each)) : [];
  takeUp(new Run(table, stored?.run));
  notice = "";
  byId("still").hidden = true;
  byId("game").hidden = false;
  byId("title").textContent = maze.title;
  byId("title").className = maze.title.length > LONG_TITLE ? "long" : "";
  byId("par").textContent = table.par;
  byId("legend").innerHTML = maze.legend;
  byId("scenery").innerHTML = maze.scenery;
  document.documentElement.className = maze.place;
  show();
}

// Does something to the run, and then keeps it and shows it.
function change(action) {
  tick();
  notice = "";
  action();
  if (!run.isFinished) run.countAttempt();
  save("sessionStorage");
  if (run.attempt || earlier.length) save("localStorage");
  for (const saveMore of alsoSave) saveMore();
  show();
}

// Gives the steps that were made.
function walk(moves) {
  if (run.isFinished || !moves.length) return [];
  if (!table.step(run.state, moves[0])) {
    board.bump(moves[0]);
    byId("said").textContent = `${words.blocked}: ${words[moves[0]]}`;
    return [];
  }
  change(() => {
    const steps = run.walk(moves);
    askedForRoute = false;
    board.face(steps.at(-1).move);
    board.animate(steps, false);
    run.countAttempt();
    if (run.isFinished) run.keepResult();
  });
  return run.gestures.at(-1);
}

function runToFork(move) {
  const moves = table.corridor(run.state, move).map((step) => step.move);
  return walk(moves.length ? moves : [move]);
}

function walkToTap(x, y) {
  walk(table.wayTo(run.state, board.pointAt(x, y), board.reach(TAP_REACH)).map((step) => step.move));
}

// Only straight after a restart, or on the way further back, so that one undo too many does nothing.
const canBringBack = () => earlier.length > 0 && (wasBroughtBack ? !run.gestures.length : !run.hasMoved);

function undo() {
  change(() => {
    askedForRoute = false;
    if (!canBringBack()) return board.animate(run.undo(), true);
    const back = earlier.pop();
    if (!back.isFinished) back.seconds = Math.max(back.seconds, run.seconds);
    takeUp(back);
    wasBroughtBack = true;
    notice = words.is_back;
  });
}

function restart() {
  change(() => {
    if (run.gestures.length) earlier = [...earlier, run].slice(-MAX_EARLIER_RUNS);
    takeUp(run.again());
  });
}

const showsStuck = () => isCaught(run.state) || Boolean(hint) || askedForRoute || table.maze.tellsWhenStuck;

function toggleHint() {
  change(() => {
    if (hint) {
      hint = null;
    } else if (!isStuck(run.state)) {
      hint = [];
      run.hinted = true;
    } else if (!showsStuck()) {
      askedForRoute = run.nudged = true; // Hearing that no route is left tells as much as a nudge does.
    }
  });
}

async function share() {
  const text = shareText(runToShare());
  try {
    if (navigator.share) return await navigator.share({ text });
  } catch (error) {
    if (error.name === "AbortError") return; // The player closed the sheet.
  }
  try {
    await navigator.clipboard.writeText(text);
    notice = words.copied;
    show();
  } catch {
    // A page that came without HTTPS may use neither.
    const field = byId("to-copy").querySelector("textarea");
    field.value = text;
    byId("to-copy").showModal();
    field.select();
  }
}

// What the player sees

// A stretch keeps its end while the player walks along it, so that there is one place to aim at.
function stretchAhead(state) {
  const walked = hint.findIndex((step) => step.to.number === state.number) + 1;
  return walked > 0 && walked < hint.length ? hint.slice(walked) : table.firstStretch(state);
}

function statusOf(state, hintGoesOn) {
  if (isGoal(state)) return [fill(words.result, { moves: movesText(run.moves), par: table.par }), ""];
  if (isCaught(state)) return [words.caught, "warning"];
  if (isStuck(state) && showsStuck()) return [words.stuck, "warning"];
  if (hint) {
    const left = counted(state.left, words.one_left, words.many_left);
    return [hintGoesOn ? fill(words.hint_goes_on, { left }) : left, ""];
  }
  if (!notice && canBringBack()) return [words.can_bring_back, ""];
  if (notice || run.hasMoved) return [notice, ""];
  return [matchMedia("(pointer: coarse)").matches ? words.how_with_touch : words.how_with_keys, ""];
}

// A screen reader repeats whatever is written to a live region, even if it is the same.
function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function show() {
  const { state, isFinished } = run;
  if (hint) hint = isFinished ? null : stretchAhead(state);
  const hintGoesOn = Boolean(hint?.length) && !isGoal(hint.at(-1).to);
  const [text, tone] = statusOf(state, hintGoesOn);
  write("status", text);
  write("said", isFinished ? starLabel(run.stars) : moveText(run, hint?.[0]));
  byId("status").className = tone;
  byId("board").setAttribute("aria-label", boardText(table, state));
  byId("subtitle").textContent = table.maze.subtitle || "Meiro";
  byId("moves").textContent = run.moves;
  byId("helped").hidden = !run.hadHelp;
  byId("helped").textContent = `💡${helpWord(run)}`;
  byId("verdict").hidden = byId("afterword").hidden = !isFinished;
  byId("share").hidden = !runToShare();
  byId("headline").textContent = run.stars === MAX_STARS ? words.perfect : words.solved;
  byId("stars").textContent = starText(run.stars);
  byId("stars").setAttribute("aria-label", starLabel(run.stars));
  byId("afterword").textContent = notice || words.about;
  byId("hint").hidden = byId("undo").hidden = isFinished;
  byId("hint").setAttribute("aria-pressed", Boolean(hint));
  byId("undo").disabled = !run.gestures.length && !canBringBack();
  byId("restart").lastChild.textContent = isFinished ? words.again : words.restart;
  byId("game").classList.toggle("finished", isFinished);
  for (const showMore of alsoShow) showMore();
  board.show(state);
  board.showTrail(run.steps);
  board.showHint(hint ?? [], hintGoesOn);
}

// A pack: the page's own mazes, with a row of buttons if there are several

const starsOfPack = () => mazes.map((maze) => starsOn(keyOf(maze)));

// The first that is unsolved after the one in play, going round to the beginning.
function nextUnsolved() {
  const after = mazes.indexOf(table.maze) + 1;
  return [...mazes.slice(after), ...mazes.slice(0, after - 1)].find((maze) => !starsOn(keyOf(maze)));
}

function choose(maze) {
  history.replaceState({ place: mazes.indexOf(maze) }, ""); // A reload comes back to it, and a new visit does not.
  if (maze !== table?.maze) openMaze(maze);
  const [row, button] = [byId("chooser"), byId("chooser").children[mazes.indexOf(maze)]];
  if (button) row.scrollLeft = button.offsetLeft - (row.clientWidth - button.offsetWidth) / 2;
}

function showPack() {
  const stars = starsOfPack();
  const total = { earned: stars.reduce((sum, each) => sum + each), all: MAX_STARS * mazes.length };
  mazes.forEach((maze, place) => {
    const button = byId("chooser").children[place];
    button.lastChild.textContent = starText(stars[place]);
    button.setAttribute("aria-label", `${place + 1}. ${maze.title}, ${starLabel(stars[place])}`);
    button.setAttribute("aria-current", maze === table.maze);
  });
  byId("subtitle").textContent = `${document.title} · ★ ${total.earned}/${total.all}`;
  byId("next").hidden = !nextUnsolved();
  if (stars.every(Boolean) && !notice) byId("afterword").textContent = fill(words.all_solved, total);
  showRowEnds();
}

function showRowEnds() {
  const row = byId("chooser");
  byId("row-back").hidden = row.scrollLeft < 2;
  byId("row-on").hidden = row.scrollLeft + row.clientWidth > row.scrollWidth - 2;
}

function openPack() {
  if (mazes.length > 1) {
    const row = byId("chooser");
    mazes.forEach((maze, place) => {
      const button = row.appendChild(document.createElement("button"));
      button.append(place + 1, document.createElement("small"));
      button.title = maze.title;
      button.onclick = () => choose(maze);
    });
    byId("row").hidden = false;
    byId("row-back").onclick = () => row.scrollBy({ left: -0.7 * row.clientWidth });
    byId("row-on").onclick = () => row.scrollBy({ left: 0.7 * row.clientWidth });
    byId("next").onclick = () => choose(nextUnsolved());
    row.onscroll = showRowEnds;
    addEventListener("resize", showRowEnds);
    alsoShow.unshift(showPack);
  }
  choose(mazes[history.state?.place] ?? mazes[starsOfPack().indexOf(0)] ?? mazes[0]);
}

// Input

const MOVE_KEYS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R", W: "U", S: "D", A: "L", D: "R" };
const BUTTON_KEYS = { H: "hint", Z: "undo", Backspace: "undo", R: "restart", M: "zoom", C: "share", N: "next" };

function onKey(event) {
  if (!run || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  // An input method or another alphabet gives no Latin letter, so the key's place is used instead.
  const key = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
  if (key in MOVE_KEYS) {
    if (!event.shiftKey) walk([MOVE_KEYS[key]]);
    else if (!event.repeat) runToFork(MOVE_KEYS[key]);
  } else if (key in BUTTON_KEYS) {
    const button = byId(BUTTON_KEYS[key]);
    if (!button.hidden && (!event.repeat || button.id === "undo")) button.click();
  } else {
    return;
  }
  event.preventDefault();
}

addEventListener("keydown", onKey);
new Finger([byId("stage"), byId("message")], {
  swipe: (move) => (table.maze.symbols ? walk([move]) : runToFork(move)),
  tap: walkToTap,
  steers: () => !table.maze.symbols,
  tilePixels: () => board.tilePixels,
});
byId("hint").onclick = toggleHint;
byId("undo").onclick = undo;
byId("restart").onclick = restart;
byId("share").onclick = share;
byId("zoom").onclick = () => board.toggleZoom();
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = (event) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const isBeside = event.x < left || event.x > right || event.y < top || event.y > bottom;
    if (event.target === dialog && isBeside) dialog.close();
  };
}
document.addEventListener("visibilitychange", () => {
  if (!run) return;
  tick();
  if (run.attempt) save("sessionStorage");
});
addEventListener("storage", () => run && show());
new ResizeObserver(() => board?.aimCamera()).observe(byId("stage"));
