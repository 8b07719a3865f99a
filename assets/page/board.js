// Draws a maze. It knows no tile: every drawing comes from the table that Meiro wrote into the page.

const FIRST_TILE_MS = 110;
const FURTHER_TILE_MS = 45;
const MAX_GLIDE_MS = 600;
// Sizes of a tile, in CSS pixels.
const LARGEST_TILE = 84;
const ZOOMED_TILE = 26;
const ZOOM_OFFERED_BELOW = 18;
const ZOOMED_IN_PLAY_BELOW = 10;
const SMALLEST_MARK = 20;
const FINGER_REACH = 14;
const POINTER_INSET = 26;
const MARGIN = 0.2; // tiles round the board

const byId = (id) => document.getElementById(id);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

function svgElement(name, markup) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  element.innerHTML = markup;
  return element;
}

class Board {
  constructor(table) {
    this.table = table;
    this.maze = table.maze;
    this.pieces = new Map(); // from a symbol followed by a tile's number, to its element
    this.look = null;
    this.state = table.start;
    this.hasMoved = false; // Until then the whole maze is shown.
    this.isZoomed = null; // until the player chooses
    this.size = [table.width + 2 * MARGIN, table.height + 2 * MARGIN];
    byId("board").setAttribute("viewBox", [-0.5 - MARGIN, -0.5 - MARGIN, ...this.size].join(" "));
    byId("terrain").innerHTML = this.maze.terrain;
    byId("pieces").replaceChildren();
  }

  point(tile) {
    return this.table.point(tile);
  }

  // The column and row under a place in the window, with their fractions.
  pointAt(x, y) {
    const { left, top, width } = byId("board").getBoundingClientRect();
    return [x - left, y - top].map((pixels) => (pixels * this.size[0]) / width - 0.5 - MARGIN);
  }

  // So many tiles, or more where they are smaller than a finger.
  reach(tiles) {
    return Math.max(tiles, FINGER_REACH / this.tilePixels);
  }

  translation(tile) {
    const [x, y] = this.point(tile);
    return `translate(${x}px, ${y}px)`;
  }

  // Shows a state at once. Call `animate` first if a step led to it.
  show(state) {
    if (state.look !== this.look) {
      this.look = state.look;
      const drawings = state.look.map((number, n) => `<g id="look-${n}">${this.maze.drawings[number]}</g>`);
      byId("looks").innerHTML = drawings.join("");
    }
    this.state = state;
    this.showFigure();
    byId("terrain").querySelectorAll(".mark").forEach((cheese, n) => {
      cheese.setAttribute("href", this.maze.goals[n] === state.tile && isGoal(state) ? "#crumbs" : "#cheese");
    });
    byId("player").style.transform = this.translation(state.tile);
    const before = this.pieces;
    this.pieces = new Map();
    for (const { symbol, tile } of state.pieces) {
      const element = before.get(symbol + tile) ?? this.newPiece(symbol, tile);
      before.delete(symbol + tile);
      this.pieces.set(symbol + tile, element);
      byId("pieces").append(element);
    }
    for (const element of before.values()) {
      const fading = element.animate({ opacity: [1, 1, 0] }, reducedMotion.matches ? 0 : 3 * FIRST_TILE_MS);
      fading.onfinish = () => element.remove();
    }
    this.aimCamera();
  }

  newPiece(symbol, tile) {
    const element = svgElement("g", `<use href="#look-${this.maze.symbols.indexOf(symbol)}"/>`);
    element.style.transform = this.translation(tile);
    return element;
  }

  // Only the last step of a gesture can jump, or move a piece.
  animate(steps, isUndo) {
    const directed = (path) => (isUndo ? [...path].reverse() : path);
    const step = steps.at(-1);
    const hasJumped = step.path.at(-1) !== step.to.tile;
    const path = [steps[0].path[0], ...steps.flatMap((each) => each.path.slice(1))];
    this.hasMoved = true;
    this.glide(byId("player"), directed(path), hasJumped && isUndo);
    if (hasJumped && !reducedMotion.matches) {
      const delay = isUndo ? 0 : FIRST_TILE_MS;
      byId("figure").animate({ transform: ["scale(.2)", "scale(1)"] }, { duration: 180, delay });
    }
    for (const motion of step.motions) {
      const path = directed(motion.path);
      const element = this.pieces.get(motion.symbol + path[0]) ?? this.newPiece(motion.symbol, path[0]);
      this.pieces.delete(motion.symbol + path[0]);
      this.pieces.set(motion.symbol + path.at(-1), element);
      this.glide(element, path, false);
    }
  }

  // It sets out from wherever the element is on screen, so that quick moves run together.
  glide(element, path, beginsElsewhere) {
    const frames = path.map((tile) => this.translation(tile));
    if (element.isConnected && !beginsElsewhere) frames[0] = getComputedStyle(element).transform;
    element.style.transform = frames.at(-1);
    if (reducedMotion.matches) return;
    const duration = Math.min(MAX_GLIDE_MS, FIRST_TILE_MS + FURTHER_TILE_MS * (path.length - 2));
    for (const earlier of element.getAnimations()) earlier.cancel();
    element.animate({ transform: frames }, { duration, easing: "ease-out" });
  }

  // With null, it faces the player.
  face(move) {
    this.facing = this.maze.directions[move] ?? [0, 0];
  }

  showFigure() {
    const [down, right] = this.facing;
    let view = down < 0 ? "up" : "down";
    if (right) view = "right";
    if (isGoal(this.state)) view = "happy";
    if (isCaught(this.state)) view = "dazed";
    byId("facing").setAttribute("href", `#mouse-${view}`);
    byId("facing").setAttribute("transform", `scale(${right < 0 ? -1 : 1} 1)`);
  }

  bump(move) {
    this.face(move);
    this.showFigure();
    const [down, right] = this.facing;
    if (reducedMotion.matches) return;
    const nudged = `translate(${right * 0.14}px, ${down * 0.14}px)`;
    byId("figure").animate({ transform: ["none", nudged, "none"] }, FIRST_TILE_MS);
  }

  line(steps) {
    return steps.map((step) => `M${this.point(step.path[0])}L${this.point(step.path.at(-1))}`).join("");
  }

  showTrail(steps) {
    byId("trail").setAttribute("d", this.line(steps));
  }

  // If more of the route is to come, its end has a ring, and the pieces are shown as they will be there.
  showHint(steps, goesOn) {
    const chevrons = steps.map((step) => {
      const [x, y] = this.point(step.path[0]);
      const [down, right] = this.maze.directions[step.move];
      const at = (ahead, aside) => [x + right * ahead + down * aside, y + down * ahead + right * aside];
      return `M${at(0.56, -0.08)}L${at(0.66, 0)}L${at(0.56, 0.08)}`;
    });
    byId("route").setAttribute("d", this.line(steps));
    byId("chevrons").setAttribute("d", chevrons.join(""));
    byId("ring").toggleAttribute("hidden", !goesOn);
    byId("pieces-later").replaceChildren();
    if (!goesOn) return;
    const end = steps.at(-1).to;
    byId("ring").style.transform = this.translation(end.tile);
    for (const { symbol, tile } of end.pieces) {
      if (!this.pieces.has(symbol + tile)) byId("pieces-later").append(this.newPiece(symbol, tile));
    }
  }

  toggleZoom() {
    this.isZoomed = !byId("board").classList.contains("follows");
    this.aimCamera();
  }

  // The whole maze is centred, unless it is too small to play like that. Then the view follows the player.
  aimCamera() {
    const view = [byId("stage").clientWidth, byId("stage").clientHeight];
    const fitted = Math.min(LARGEST_TILE, view[0] / this.size[0], view[1] / this.size[1]);
    const canZoom = fitted < ZOOM_OFFERED_BELOW && !isGoal(this.state);
    const follows = canZoom && (this.isZoomed ?? (this.hasMoved && fitted < ZOOMED_IN_PLAY_BELOW));
    const tile = (this.tilePixels = follows ? ZOOMED_TILE : fitted);
    const pixelsOf = (number) => this.point(number).map((at) => (at + 0.5 + MARGIN) * tile);
    const offset = pixelsOf(this.state.tile).map((player, axis) => {
      const spare = view[axis] - this.size[axis] * tile;
      return spare >= 0 ? spare / 2 : Math.min(0, Math.max(spare, view[axis] / 2 - player));
    });
    const { classList, style } = byId("board");
    classList.toggle("glides", follows && classList.contains("follows")); // A change of size is not animated.
    classList.toggle("follows", follows);
    style.width = `${this.size[0] * tile}px`;
    style.height = `${this.size[1] * tile}px`;
    style.transform = `translate(${offset[0]}px, ${offset[1]}px)`;
    style.setProperty("--mark", Math.max(1, SMALLEST_MARK / tile));
    byId("zoom").hidden = !canZoom;
    byId("zoom").setAttribute("aria-pressed", follows);
    const goals = this.maze.goals.map((goal) => pixelsOf(goal).map((at, axis) => at + offset[axis] - view[axis] / 2));
    this.pointTowards(goals, view);
  }

  // Puts a pointer at the edge of the view if no goal is in it. `goals` are in pixels from its middle.
  pointTowards(goals, [width, height]) {
    const isInView = ([x, y]) => Math.abs(x) <= width / 2 && Math.abs(y) <= height / 2;
    byId("pointer").toggleAttribute("hidden", goals.some(isInView));
    const [x, y] = goals.reduce((one, other) => (Math.hypot(...one) <= Math.hypot(...other) ? one : other));
    const share = Math.min((width / 2 - POINTER_INSET) / Math.abs(x), (height / 2 - POINTER_INSET) / Math.abs(y), 1);
    byId("pointer").style.transform = `translate(${width / 2 + share * x}px, ${height / 2 + share * y}px)`;
    byId("pointer-tip").style.transform = `rotate(${Math.atan2(y, x)}rad)`;
  }
}
