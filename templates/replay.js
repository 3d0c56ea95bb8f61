// The replay viewer: play, pause, step and scrub through recorded games.
/* global addShape, Camera, drawBoard, drawKey */

/**
 * A unit's state from one cycle on: the cycle, x, y, hit points and resources, then its action's
 * verb, first cycle, length, target x and y, and the script command behind it (-1 for none).
 * @typedef {[number, number, number, number, number, number, number, number, number, number, number]} Change
 */

/**
 * @typedef {object} Life
 * @property {string} kind
 * @property {number | null} owner
 * @property {number} full_health
 * @property {number | null} died
 * @property {Change[]} changes
 */

/**
 * @typedef {object} Recording
 * @property {Terrain} terrain
 * @property {[number, number, number][]} stocks The cycle, then each side's resources.
 * @property {Record<string, Life>} units
 */

const VERBS = ["wait", "move", "harvest", "return", "produce", "attack"];

/**
 * @template {Element} T
 * @param {Element} root
 * @param {string} selector
 * @param {new () => T} type
 */
function part(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * The last of `entries`, which start with their cycle, that is not after `cycle`.
 * @template {number[]} T
 * @param {T[]} entries
 * @param {number} cycle
 * @returns {T | undefined}
 */
function entryAt(entries, cycle) {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (entries[middle][0] <= cycle) low = middle + 1;
    else high = middle;
  }
  return entries[low - 1];
}

/**
 * Scrolls a listing, and not the page, until `lines` show; if they do not fit, the `urgent` one.
 * @param {HTMLElement} listing
 * @param {HTMLElement[]} lines
 * @param {HTMLElement} urgent
 */
function reveal(listing, lines, urgent) {
  /** @param {HTMLElement} line */
  const bottom = (line) => line.offsetTop + line.offsetHeight;
  const [first, last] = [lines[0], lines[lines.length - 1]];
  const fit = bottom(last) - first.offsetTop <= listing.clientHeight;
  const lowest = Math.max(listing.scrollTop, bottom(fit ? last : urgent) - listing.clientHeight);
  listing.scrollTop = Math.min(lowest, (fit ? first : urgent).offsetTop);
}

class Replay {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {Recording} */
    this.game = JSON.parse(root.dataset.game ?? "");
    this.lives = Object.values(this.game.units);
    this.scrub = part(root, ".scrub", HTMLInputElement);
    this.end = Number(this.scrub.max);
    const moments = this.lives.flatMap((life) => [life.died ?? 0, ...life.changes.map(([at]) => at)]);
    /** The cycles in which something changes. */
    this.moments = [...new Set([...moments, this.end])].sort((a, b) => a - b);
    this.cycle = 0;
    /** The pending animation frame while the game plays, else 0. */
    this.frame = 0;
    /** @type {Life | undefined} The unit that the reader follows. */
    this.picked = undefined;
    /** @type {Map<Life, Piece>} The living units as they were last drawn. */
    this.pieces = new Map();
    this.caption = part(root, ".picked", HTMLElement);
    this.hint = this.caption.textContent;
    this.board = part(root, ".board", SVGSVGElement);
    this.camera = new Camera(this.board, this.game.terrain, (x, y, reach) => this.pick(x, y, reach));
    /** @type {(selector: string, event: string, action: () => void) => void} */
    const on = (selector, event, action) => part(root, selector, HTMLElement).addEventListener(event, action);
    on(".play", "click", () => (this.frame ? this.pause() : this.play()));
    on(".back", "click", () => this.jump(this.moments.filter((at) => at < this.cycle).pop() ?? 0));
    on(".forward", "click", () => this.jump(this.moments.find((at) => at > this.cycle) ?? this.end));
    on(".scrub", "input", () => this.jump(this.scrub.valueAsNumber));
    on(".zoom-in", "click", () => this.camera.zoomBy(2));
    on(".zoom-out", "click", () => this.camera.zoomBy(1 / 2));
    drawKey(part(root, ".key", HTMLElement));
    this.show(0);
  }

  play() {
    if (this.cycle >= this.end) this.cycle = 0;
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      const speed = Number(part(this.root, ".speed", HTMLSelectElement).value);
      // A tab that was in the background goes on from where it was.
      this.show(Math.min(this.end, this.cycle + (speed * Math.min(now - before, 250)) / 1000));
      before = now;
      if (this.cycle < this.end) this.frame = requestAnimationFrame(advance);
      else this.pause();
    };
    part(this.root, ".play", HTMLElement).textContent = "Pause";
    advance();
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.cycle = Math.floor(this.cycle);
    part(this.root, ".play", HTMLElement).textContent = "Play";
  }

  /** @param {number} cycle */
  jump(cycle) {
    this.pause();
    this.show(cycle);
  }

  /** @param {number} cycle It has a fraction while the game plays. */
  show(cycle) {
    this.cycle = cycle;
    this.scrub.valueAsNumber = Math.floor(cycle);
    part(this.root, ".clock", HTMLElement).textContent = `Cycle ${Math.floor(cycle)} of ${this.end}`;
    this.pieces.clear();
    for (const life of this.lives) {
      const piece = this.pieceOf(life);
      if (piece) this.pieces.set(life, piece);
    }
    drawBoard(this.board, this.game.terrain, [...this.pieces.values()]);
    this.showPicked();
    this.camera.frame();
    for (const listing of this.root.querySelectorAll("ol")) this.light(listing);
    this.root.querySelectorAll(".stock").forEach((stock, side) => {
      stock.textContent = `${entryAt(this.game.stocks, cycle)?.[side + 1]} in stock`;
    });
  }

  /**
   * Follows the unit nearest to a point, or none if all are further off than `reach`.
   * @param {number} x
   * @param {number} y
   * @param {number} reach
   */
  pick(x, y, reach) {
    this.picked = undefined;
    let least = reach;
    for (const [life, piece] of this.pieces) {
      const distance = Math.hypot(piece.x + 0.5 - x, piece.y + 0.5 - y);
      if (distance < least) [this.picked, least] = [life, distance];
    }
    this.show(this.cycle);
  }

  showPicked() {
    const piece = this.picked && this.pieces.get(this.picked);
    const absent = this.picked ? `The ${this.picked.kind} is not on the board now.` : this.hint;
    this.caption.textContent = piece?.title ?? absent;
    if (!piece) return;
    const [cx, cy] = [piece.x + 0.5, piece.y + 0.5];
    const pen = { fill: "none", stroke: "#1d2530", "stroke-width": 2, "vector-effect": "non-scaling-stroke" };
    addShape(this.board, "circle", { cx, cy, r: 0.75, ...pen });
    this.camera.centre = [cx, cy];
  }

  /**
   * Lights the statements behind current actions, and brings any that is new into view.
   * @param {HTMLElement} listing
   */
  light(listing) {
    const acting = [...this.pieces.keys()].map((life) => this.lineOf(life));
    const followed = this.picked && this.lineOf(this.picked);
    const lines = [...listing.querySelectorAll("li")];
    const lit = lines.filter((line) => acting.includes(line));
    const [wanted, mark] = followed && lit.includes(followed) ? [[followed], "followed"] : [lit, "active"];
    const fresh = wanted.find((line) => !line.classList.contains(mark));
    for (const line of lines) {
      const units = acting.filter((it) => it === line).length;
      line.classList.toggle("active", units > 0);
      line.classList.toggle("followed", line === followed);
      part(line, ".count", HTMLElement).textContent = units ? `${units} unit${units > 1 ? "s" : ""}` : "";
    }
    if (fresh) reveal(listing, wanted, fresh);
  }

  /**
   * A unit's state now, if it is alive.
   * @param {Life} life
   */
  stateOf({ died, changes }) {
    return this.cycle < (died ?? Infinity) ? entryAt(changes, this.cycle) : undefined;
  }

  /**
   * The statement behind a unit's current action.
   * @param {Life} life
   * @returns {HTMLLIElement | null}
   */
  lineOf(life) {
    return this.root.querySelector(`.side-${life.owner} [data-command="${this.stateOf(life)?.[10]}"]`);
  }

  /**
   * How a unit looks now, if it is alive.
   * @param {Life} life
   * @returns {Piece | undefined}
   */
  pieceOf(life) {
    const { kind, owner, full_health } = life;
    const change = this.stateOf(life);
    if (!change) return undefined;
    const [, x, y, hitPoints, resources, action, since, length, toX, toY] = change;
    const line = this.lineOf(life);
    const badge = line?.querySelector(".line-number")?.textContent ?? undefined;
    const verb = VERBS[action];
    const progress = Math.min(1, (this.cycle - since) / Math.max(length, 1));
    const travelled = verb === "move" ? progress : 0;
    const because = line ? `, by line ${badge}, ${part(line, "code", HTMLElement).textContent}` : "";
    return {
      kind,
      owner,
      resources,
      x: x + (toX - x) * travelled,
      y: y + (toY - y) * travelled,
      health: hitPoints / full_health,
      badge,
      title: owner === null ? kind : `${kind}, ${hitPoints} of ${full_health} hit points: ${verb}${because}`,
      target: verb === "wait" || verb === "move" ? undefined : { x: toX, y: toY, verb, progress },
    };
  }
}

for (const viewer of document.querySelectorAll(".viewer")) {
  const replays = [...viewer.querySelectorAll("div.replay")].map(
    (root) => new Replay(/** @type {HTMLElement} */ (root)),
  );
  const chooser = viewer.querySelector("select.game");
  if (!(chooser instanceof HTMLSelectElement)) continue;
  const showChosen = () => {
    replays.forEach((replay, index) => {
      replay.pause();
      replay.root.hidden = index !== chooser.selectedIndex;
    });
  };
  chooser.addEventListener("change", showChosen);
  // After Back, a browser may put the earlier choice back without a change event.
  addEventListener("pageshow", showChosen);
}
