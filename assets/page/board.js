// Draws a maze. It knows no tile: every drawing comes from the table that Meiro wrote into the page.

const FIRST_TILE_MS = 110;
const FURTHER_TILE_MS = 45;
const MAX_GLIDE_MS = 600;
// Sizes of a tile, in CSS pixels.
const LARGEST_TILE = 84;
const ZOOMED_TILE = 30;
const ZOOM_OFFERED_BELOW = 18;
const ZOOMED_AT_FIRST_BELOW = 9;

const byId = (id) => document.getElementById(id);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

function svgElement(name, markup) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  element.innerHTML = markup;
  return element;
}

class Board {
  constructor(maze) {
    this.maze = maze;
    this.pieces = new Map(); // from a symbol followed by a tile's number, to its element
    this.look = null;
    this.tile = 0;
    this.isZoomed = null; // until the player chooses
    byId("board").setAttribute("viewBox", `-.7 -.7 ${maze.width + 0.4} ${maze.height + 0.4}`);
    byId("terrain").innerHTML = maze.terrain;
    byId("pieces").replaceChildren();
  }

  point(tile) {
    return [tile % this.maze.width, Math.floor(tile / this.maze.width)];
  }

  translation(tile) {
    const [x, y] = this.point(tile);
    return `translate(${x}px, ${y}px)`;
  }

  // Shows a state at once. Call `animate` first if a step led to it.
  show(state) {
    if (state.look !== this.look) {
      this.look = state.look;
      byId("looks").innerHTML = state.look.map((drawing, n) => `<g id="look-${n}">${drawing}</g>`).join("");
    }
    this.tile = state.tile;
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

  animate(step, isUndo) {
    const directed = (path) => (isUndo ? [...path].reverse() : path);
    const hasJumped = step.path.at(-1) !== step.to.tile;
    this.glide(byId("player"), directed(step.path), hasJumped && isUndo);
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

  face([down, right]) {
    let view = down < 0 ? "up" : "down";
    if (right) view = "right";
    byId("facing").setAttribute("href", `#mouse-${view}`);
    byId("facing").setAttribute("transform", `scale(${right < 0 ? -1 : 1} 1)`);
  }

  bump([down, right]) {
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

  // The whole maze is centred if it fits. Otherwise the view follows the player.
  aimCamera() {
    const { clientWidth, clientHeight } = byId("stage");
    const [columns, rows] = [this.maze.width + 0.4, this.maze.height + 0.4];
    const fitted = Math.min(LARGEST_TILE, clientWidth / columns, clientHeight / rows);
    const canZoom = fitted < ZOOM_OFFERED_BELOW;
    const follows = canZoom && (this.isZoomed ?? fitted < ZOOMED_AT_FIRST_BELOW);
    const size = follows ? ZOOMED_TILE : fitted;
    const offset = (view, tiles, at) => {
      const spare = view - tiles * size;
      return spare >= 0 ? spare / 2 : Math.min(0, Math.max(spare, view / 2 - (at + 0.7) * size));
    };
    const [x, y] = this.point(this.tile);
    byId("zoom").hidden = !canZoom;
    byId("zoom").setAttribute("aria-pressed", follows);
    byId("board").classList.toggle("follows", follows);
    Object.assign(byId("board").style, {
      width: `${columns * size}px`,
      height: `${rows * size}px`,
      transform: `translate(${offset(clientWidth, columns, x)}px, ${offset(clientHeight, rows, y)}px)`,
    });
  }
}

