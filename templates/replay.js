// The replay viewer: play, pause, step and scrub through recorded games.
/* global drawBoard, drawKey */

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
    /** @type {(selector: string, event: string, action: () => void) => void} */
    const on = (selector, event, action) => part(root, selector, HTMLElement).addEventListener(event, action);
    on(".play", "click", () => (this.frame ? this.pause() : this.play()));
    on(".back", "click", () => this.jump(this.moments.filter((at) => at < this.cycle).pop() ?? 0));
    on(".forward", "click", () => this.jump(this.moments.find((at) => at > this.cycle) ?? this.end));
    on(".scrub", "input", () => this.jump(this.scrub.valueAsNumber));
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
    /** @type {Map<Element, number>} */
    const acting = new Map();
    const pieces = this.lives.flatMap((life) => this.pieceOf(life, acting) ?? []);
    drawBoard(part(this.root, ".board", SVGElement), this.game.terrain, pieces);
    for (const line of this.root.querySelectorAll("[data-command]")) {
      const units = acting.get(line) ?? 0;
      line.classList.toggle("active", units > 0);
      part(line, ".count", HTMLElement).textContent = units ? `${units} unit${units > 1 ? "s" : ""}` : "";
    }
    this.root.querySelectorAll(".stock").forEach((stock, side) => {
      stock.textContent = `${entryAt(this.game.stocks, cycle)?.[side + 1]} in stock`;
    });
  }

  /**
   * How a unit looks now, if it is alive. Its statement is counted in `acting`.
   * @param {Life} life
   * @param {Map<Element, number>} acting
   * @returns {Piece | undefined}
   */
  pieceOf({ kind, owner, full_health, died, changes }, acting) {
    const change = entryAt(changes, this.cycle);
    if (!change || this.cycle >= (died ?? Infinity)) return undefined;
    const [, x, y, hitPoints, resources, action, since, length, toX, toY, command] = change;
    const line = this.root.querySelector(`.side-${owner} [data-command="${command}"]`);
    if (line) acting.set(line, (acting.get(line) ?? 0) + 1);
    const verb = VERBS[action];
    const progress = Math.min(1, (this.cycle - since) / Math.max(length, 1));
    const travelled = verb === "move" ? progress : 0;
    const because = line ? `, by ${part(line, "code", HTMLElement).textContent}` : "";
    return {
      kind,
      owner,
      resources,
      x: x + (toX - x) * travelled,
      y: y + (toY - y) * travelled,
      health: hitPoints / full_health,
      badge: line?.querySelector(".line-number")?.textContent ?? undefined,
      title: owner === null ? kind : `${kind}, ${hitPoints} of ${full_health} hit points: ${verb}${because}`,
      target: verb === "wait" || verb === "move" ? undefined : { x: toX, y: toY, verb, progress },
    };
  }
}

for (const viewer of document.querySelectorAll(".viewer")) {
  const replays = [...viewer.querySelectorAll("div.replay")].map(
    (root) => new Replay(/** @type {HTMLElement} */ (root)),
  );
  viewer.querySelector(".game")?.addEventListener("change", () => {
    const chosen = part(viewer, ".game", HTMLSelectElement).selectedIndex;
    replays.forEach((replay, index) => {
      replay.pause();
      replay.root.hidden = index !== chosen;
    });
  });
}
