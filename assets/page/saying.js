// A run in words: to share, as in game/play/sharing.py, and for a screen reader.

const DAY_SQUARES = ["⬜", "🟧", "🟨", "🟩"];
const MAX_MICE = 5;
const MAX_TILES_TOLD = 60;

const { words, mazes, site } = JSON.parse(byId("data").textContent);

const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
const counted = (n, one, many) => (n === 1 ? one : fill(many, { n }));
const movesText = (n) => counted(n, words.one_move, words.many_moves);
const starText = (stars) => "★".repeat(stars) + "☆".repeat(MAX_STARS - stars);
const starLabel = (earned, all = MAX_STARS) => fill(words.stars, { earned, all });
const helpWord = (run) => (run.hinted ? words.hinted : words.nudged);

function clockText(time) {
  const padded = (number) => String(number).padStart(2, "0");
  const [minutes, seconds] = [Math.floor(time / 60), padded(Math.floor(time % 60))];
  return minutes < 60 ? `${minutes}:${seconds}` : `${Math.floor(minutes / 60)}:${padded(minutes % 60)}:${seconds}`;
}

function shareText(run) {
  const { heading, code, day } = run.table.maze;
  const lines = day
    ? [`Meiro ${heading}`, ...dailyLines(run, day)]
    : [["Meiro", heading, starText(run.stars)].join(" · "), scoreLine(run)];
  if (code) lines.push(fill(words.code, { code }));
  if (site && day) lines.push(new URL(`${location.protocol === "file:" ? "" : "./"}?day=${day}`, location).href);
  return lines.join("\n");
}

function scoreLine(run) {
  const { par } = run.table;
  const over = run.moves - par;
  let score = run.hinted ? words.at_par_hinted : words.at_par;
  if (over) score = words.over_par;
  const isFirstTry = !over && run.attempt === 1 && !run.hadHelp && !run.undone;
  const parts = [
    fill(score, { moves: movesText(run.moves), par, over }),
    clockText(run.seconds),
    isFirstTry ? words.first_try : fill(words.attempt, { n: run.attempt }),
  ];
  if (run.hadHelp) parts.push(helpWord(run));
  if (run.undone) parts.push(words.undone);
  return parts.join(" · ");
}

function dailyLines(run, day) {
  const mice = run.attempt <= MAX_MICE ? "🐭".repeat(Math.max(1, run.attempt)) : `🐭×${run.attempt}`;
  const week = weekOf(day).map((each) => DAY_SQUARES[starsOn(each)]).join("");
  const days = day >= daysAfter(today(), -1) ? streak() : 0; // An old day is no part of it.
  return [`${"⭐".repeat(run.stars)} ${mice}🧀${run.hadHelp ? " 💡" : ""}`, days ? `${week} 🔥${days}` : week];
}

function positionText(table, tile) {
  const [x, y] = table.point(tile);
  return fill(words.position, { row: y + 1, column: x + 1 });
}

// The name of the special tile or the piece that is there now, or "".
function nameAt(table, state, tile) {
  const { rows, symbols, names, drawings, groups } = table.maze;
  const [x, y] = table.point(tile);
  const piece = state.pieces.find((each) => each.tile === tile);
  const symbol = piece?.symbol ?? rows[y][x];
  const number = symbols.indexOf(symbol);
  const hasLeft = !piece && groups.some((group) => group[0] === symbol);
  if (number < 0 || hasLeft || !drawings[state.look[number]]) return "";
  const hasNamesakes = names.indexOf(names[number]) !== names.lastIndexOf(names[number]);
  return hasNamesakes ? `${names[number]} ${symbol}` : names[number];
}

function boardText(table, state) {
  const { width, height, maze } = table;
  const things = [[words.you, state.tile], ...maze.goals.map((tile) => [words.goal, tile])];
  for (let tile = 0; maze.symbols && tile < width * height && things.length < MAX_TILES_TOLD; tile += 1) {
    if (nameAt(table, state, tile)) things.push([nameAt(table, state, tile), tile]);
  }
  const told = things.slice(0, MAX_TILES_TOLD).map(([name, tile]) => `${name}: ${positionText(table, tile)}.`);
  return [fill(words.board, { rows: height, columns: width }), ...told].join(" ");
}

// Where the player stands, what the last gesture moved, and the ways on. The hint's is marked.
function moveText(run, hinted) {
  const { table, state } = run;
  const parts = [`${words.you}: ${positionText(table, state.tile)}`, nameAt(table, state, state.tile)];
  for (const { symbol, path } of run.gestures.at(-1)?.at(-1).motions ?? []) {
    const name = table.maze.names[table.maze.symbols.indexOf(symbol)];
    parts.push(`${name}: ${positionText(table, path.at(-1))}`);
  }
  const ways = table.stepsFrom(state).map((step) => {
    const name = nameAt(table, state, step.path[1]);
    return name ? `${words[step.move]} (${name})` : words[step.move];
  });
  if (ways.length) parts.push(fill(words.ways, { ways: ways.join(", ") }));
  if (hinted) parts.push(`${words.hint}: ${words[hinted.move]}`);
  return [...parts, movesText(run.moves)].filter(Boolean).join(". ");
}
