// Draws MicroRTS boards as SVG. One cell is one unit of length.
/* exported drawBoard, drawKey */

/**
 * @typedef {object} Terrain
 * @property {number} width
 * @property {number} height
 * @property {[number, number][]} walls
 */

/**
 * @typedef {object} Target The cell that a unit acts on.
 * @property {number} x
 * @property {number} y
 * @property {string} verb
 * @property {number} progress From 0 to 1.
 */

/**
 * @typedef {object} Piece
 * @property {string} kind
 * @property {number | null} owner
 * @property {number} x
 * @property {number} y
 * @property {number} health The share of its hit points that it has left.
 * @property {number} resources
 * @property {string} [badge] A few characters in its corner.
 * @property {string} [title] Shown on hover.
 * @property {Target} [target]
 */

const SIDE_COLOURS = ["#2563c9", "#d9542b"];
const RESOURCE_COLOUR = "#3fa34d";

/** Each type has its own outline, so that colour only has to tell the sides apart. */
const OUTLINES = new Map([
  ["Resource", "M.2 .12h.6l.1 .1v.56l-.1 .1h-.6l-.1 -.1v-.56z"],
  ["Base", "M.06 .06h.88v.88h-.88z"],
  ["Barracks", "M.08 .92v-.52l.42 -.34l.42 .34v.52z"],
  ["Worker", "M.24 .5a.26 .26 0 1 0 .52 0a.26 .26 0 1 0 -.52 0z"],
  ["Light", "M.5 .08l.42 .42l-.42 .42l-.42 -.42z"],
  ["Heavy", "M.28 .1h.44l.22 .4l-.22 .4h-.44l-.22 -.4z"],
  ["Ranged", "M.08 .16h.84l-.42 .76z"],
]);

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function addShape(parent, tag, attributes, text) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  if (text) shape.textContent = text;
  return parent.appendChild(shape);
}

/**
 * Browsers round tiny font sizes, so text is drawn large and scaled down.
 * @param {Element} parent
 * @param {string} text
 * @param {[number, number]} centre
 * @param {number} size
 * @param {string} fill
 */
function addLabel(parent, text, [x, y], size, fill) {
  const transform = `translate(${x} ${y}) scale(${size / 20})`;
  const font = { "font-size": 20, "font-weight": 700, "text-anchor": "middle" };
  addShape(parent, "text", { transform, fill, y: 7, ...font }, text);
}

/**
 * @param {Element} svg
 * @param {Piece} piece
 */
function drawPiece(svg, { kind, owner, x, y, health, resources, badge, title }) {
  const fill = kind === "Resource" ? RESOURCE_COLOUR : (SIDE_COLOURS[owner ?? -1] ?? "#6b7685");
  const group = addShape(svg, "g", { class: "unit", transform: `translate(${x} ${y})` });
  addShape(group, "title", {}, title ?? kind);
  addShape(group, "path", { d: OUTLINES.get(kind) ?? "", fill, stroke: "#fff", "stroke-width": 0.03 });
  if (kind === "Resource") {
    addLabel(group, resources ? String(resources) : "", [0.5, 0.5], 0.38, "#fff");
  } else {
    const letter = kind === "Barracks" ? "Bk" : kind[0];
    const middle = kind === "Ranged" ? 0.41 : kind === "Barracks" ? 0.6 : 0.5;
    addLabel(group, letter, [0.5, middle], kind === "Base" ? 0.46 : 0.3, "#fff");
    if (resources > 0) addShape(group, "circle", { cx: 0.25, cy: 0.72, r: 0.12, fill: RESOURCE_COLOUR });
  }
  if (health < 1) {
    const bar = { x: 0.1, y: 0.86, height: 0.1 };
    addShape(group, "rect", { ...bar, width: 0.8, fill: "#1d2530" });
    addShape(group, "rect", { ...bar, width: 0.8 * health, fill: "#f5c518" });
  }
  if (badge) {
    const disc = { cx: 0.8, cy: 0.2, r: 0.19, fill: "#fff", stroke: fill, "stroke-width": 0.03 };
    addShape(group, "circle", { class: "badge", ...disc });
    addLabel(group, badge, [0.8, 0.2], 0.25, fill);
  }
}

/**
 * @param {Element} svg
 * @param {Piece} piece
 */
function drawTarget(svg, { owner, x, y, target }) {
  if (!target) return;
  const own = SIDE_COLOURS[owner ?? 0];
  const stroke = { attack: "#c81e3c", produce: own }[target.verb] ?? RESOURCE_COLOUR;
  const ends = { x1: x + 0.5, y1: y + 0.5, x2: target.x + 0.5, y2: target.y + 0.5 };
  addShape(svg, "line", { ...ends, stroke, "stroke-width": 0.07, opacity: 0.6 });
  if (target.verb === "produce") {
    const disc = { cx: ends.x2, cy: ends.y2, fill: own, opacity: 0.2 };
    addShape(svg, "circle", { ...disc, r: 0.32 });
    addShape(svg, "circle", { ...disc, r: 0.32 * target.progress });
  }
}

/**
 * Replaces what `svg` shows.
 * @param {Element} svg
 * @param {Terrain} terrain
 * @param {Piece[]} pieces
 */
function drawBoard(svg, { width, height, walls }, pieces) {
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.replaceChildren();
  addShape(svg, "rect", { width, height, fill: "#fbfaf5" });
  const columns = Array.from({ length: width }, (_, x) => `M${x} 0v${height}`);
  const rows = Array.from({ length: height }, (_, y) => `M0 ${y}h${width}`);
  addShape(svg, "path", { d: [...columns, ...rows].join(""), stroke: "#e2dfd3", "stroke-width": 0.025 });
  addShape(svg, "path", { d: walls.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join(""), fill: "#56616e" });
  for (const piece of pieces) drawTarget(svg, piece);
  for (const piece of pieces) drawPiece(svg, piece);
}

/**
 * Fills `element` with a named picture of each unit type.
 * @param {Element} element
 */
function drawKey(element) {
  for (const kind of OUTLINES.keys()) {
    const entry = element.appendChild(document.createElement("span"));
    const svg = addShape(entry, "svg", { viewBox: "0 0 1 1", "aria-hidden": "true" });
    drawPiece(svg, { kind, owner: null, x: 0, y: 0, health: 1, resources: 0 });
    entry.append(kind);
  }
}
