// Looks moves up in the table of a maze, which game/formats/export/web/table.py describes.

const MAX_HINT_STEPS = 1500;
const MAX_CORRIDOR = 400;

const isGoal = (state) => state.left === 0;
const isStuck = (state) => state.left < 0;
const isCaught = (state) => isStuck(state) && state.pieces.some((piece) => piece.tile === state.tile);

class Table {
  constructor(maze) {
    this.maze = maze;
    this.moves = Object.keys(maze.directions);
    this.width = maze.rows[0].length;
    this.height = maze.rows.length;
    this.start = this.state(0);
    this.par = this.start.left;
  }

  // A tile's column and row.
  point(tile) {
    return [tile % this.width, Math.floor(tile / this.width)];
  }

  state(number) {
    const [tile, left, look, groups, ...exits] = this.maze.states[number];
    const pieces = groups.flatMap((group) => {
      const [symbol, ...tiles] = this.maze.groups[group];
      return tiles.map((tile) => ({ symbol, tile }));
    });
    return { number, tile, left, look: this.maze.looks[look], pieces, exits };
  }

  // Gives null for a move that can't be made.
  step(from, move) {
    const exit = from.exits[this.moves.indexOf(move)];
    if (!exit) return null;
    const [cost, length, changesWays, isPush, callsForThought, ...moved] = this.maze.steps[exit[1]];
    const [down, right] = this.maze.directions[move];
    const path = Array.from({ length: length + 1 }, (_, n) => from.tile + n * (down * this.width + right));
    const motions = moved.map(([symbol, ...path]) => ({ symbol, path }));
    return { move, to: this.state(exit[0]), cost, path, changesWays, isPush, callsForThought, motions };
  }

  stepsFrom(state) {
    return this.moves.map((move) => this.step(state, move)).filter(Boolean);
  }

  // A move and those that follow it round bends, up to a fork, a dead end or a goal.
  corridor(state, move) {
    const steps = [];
    const seen = new Set([state.number]);
    let step = this.step(state, move);
    while (step && steps.length < MAX_CORRIDOR) {
      steps.push(step);
      if (step.callsForThought || seen.has(step.to.number)) break;
      seen.add(step.to.number);
      const behind = step.path[0];
      const onward = this.stepsFrom(step.to).filter((next) => next.path[1] !== behind);
      step = onward.length === 1 ? onward[0] : null;
    }
    return steps;
  }

  // The steps to the tile that is nearest to a point, if that is within reach and no fork lies between.
  wayTo(state, [x, y], reach) {
    const distanceTo = (tile) => Math.hypot(this.point(tile)[0] - x, this.point(tile)[1] - y);
    let best = { distance: distanceTo(state.tile), steps: [] };
    for (const steps of this.moves.map((move) => this.corridor(state, move))) {
      steps.forEach((step, index) => {
        const distance = Math.min(...[...step.path.slice(1), step.to.tile].map(distanceTo));
        const isSooner = distance === best.distance && index + 1 < best.steps.length;
        if (distance < best.distance || isSooner) best = { distance, steps: steps.slice(0, index + 1) };
      });
    }
    return best.distance <= reach ? best.steps : [];
  }

  bestStep(state) {
    return this.stepsFrom(state).find((step) => !isStuck(step.to) && step.to.left === state.left - step.cost);
  }

  // As much of the shortest route as can be drawn plainly, like `first_stretch` in game/play/help.py.
  firstStretch(state) {
    const stretch = [];
    const crossed = new Set([state.tile]);
    for (let step = this.bestStep(state); step && stretch.length < MAX_HINT_STEPS; step = this.bestStep(step.to)) {
      const last = stretch.at(-1);
      const tiles = [...step.path.slice(1), step.to.tile];
      if (last && this.maze.canTangle) {
        const pushesOn = last.isPush && step.isPush && last.move === step.move;
        if (last.changesWays && !pushesOn) break;
        if (tiles.some((tile) => crossed.has(tile))) break;
      }
      stretch.push(step);
      for (const tile of tiles) crossed.add(tile);
    }
    return stretch;
  }
}
