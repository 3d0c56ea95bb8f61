// The study's questionnaire. It knows the choices, but not which of them is correct.
/* global addShape, drawBoard, drawKey, drawPiece */

/**
 * @typedef {Piece & { origin: [number, number] | null } } Figure
 * @typedef { { stock: number, figures: Figure[] } } Scene
 * @typedef { { id: string, start: Scene, choices: Scene[] } } Question
 */

/**
 * @typedef {object} Sitting All that is kept over a reload.
 * @property {string} participant
 * @property { { programming: number, rts: number } | null} experience
 * @property { { task: number, choices: number[] }[] } plan The order of tasks, and of their choices.
 * @property {Record<string, { choice: string, seconds: number }>} answers
 * @property {number} spent Milliseconds so far on the open task.
 * @property {string} [pick] The picture chosen in the open task, before Next.
 */

const LETTERS = "ABCD";

/**
 * @param {string} selector
 * @param {ParentNode} [parent]
 */
function part(selector, parent = document) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/** @type { { format: number, id: string, side: number, tasks: Question[] } } */
const study = JSON.parse(part("#study").dataset.study ?? "");
const storageKey = `stratagem-study-${study.id}`;
const earlierKey = `${storageKey}-earlier`;

/** @param {number} length */
function shuffledRange(length) {
  /** @type {number[]} */
  const order = [];
  for (let next = 0; next < length; next++) order.splice(Math.random() * (next + 1), 0, next);
  return order;
}

/** @returns {Sitting} */
function newSitting() {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return {
    participant: `p${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`,
    experience: null,
    plan: shuffledRange(study.tasks.length).map((task) => ({ task, choices: shuffledRange(4) })),
    answers: {},
    spent: 0,
  };
}

/** @param {string} key */
function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {Sitting} */
let sitting = stored(storageKey) ?? newSitting();
/** @type {Sitting[]} Those of other people, kept since a download can be cancelled unseen. */
let earlier = stored(earlierKey) ?? [];
/** Whether the page waits to hear whose sitting this is. The clock stands still meanwhile. */
let asking = false;
/** When the open task last came into view. Time in another tab does not count. */
let shownAt = performance.now();

function store() {
  try {
    localStorage.setItem(earlierKey, JSON.stringify(earlier));
    localStorage.setItem(storageKey, JSON.stringify(sitting));
  } catch {
    part("#forgetful").hidden = false;
  }
}

function bookTime() {
  if (!asking) sitting.spent += performance.now() - shownAt;
  shownAt = performance.now();
}

/**
 * @param {Element} svg
 * @param {Scene} scene
 */
function drawScene(svg, { figures }) {
  drawBoard(svg, { width: study.side, height: study.side, walls: [] }, []);
  for (const { origin, x, y } of figures) {
    if (!origin) continue;
    const ends = { x1: origin[0] + 0.5, y1: origin[1] + 0.5, x2: x + 0.5, y2: y + 0.5 };
    const dots = { "stroke-width": 0.1, "stroke-linecap": "round", "stroke-dasharray": "0 0.2" };
    addShape(svg, "line", { ...ends, ...dots, stroke: "#1d2530" });
  }
  for (const figure of figures) drawPiece(addShape(svg, "g", { opacity: figure.origin ? 1 : 0.45 }), figure);
}

/**
 * @param {Question} question
 * @param {number[]} order
 * @param {string} heading
 * @param {boolean} lettered
 */
function showTask(question, order, heading, lettered) {
  const form = part(`#${question.id}`);
  part(".kicker", form).textContent = heading;
  part(".stock", form).textContent = String(question.start.stock);
  drawScene(part(".start svg", form), question.start);
  const labels = order.map((choice, place) => {
    const label = document.createElement("label");
    const radio = { type: "radio", name: "choice", value: LETTERS[choice], required: true };
    const checked = !lettered && sitting.pick === LETTERS[choice];
    label.append(Object.assign(document.createElement("input"), radio, { checked }));
    const picture = { class: "board", role: "img", "aria-label": `Picture ${place + 1}` };
    drawScene(addShape(label, "svg", picture), question.choices[choice]);
    const letter = { className: "letter", textContent: LETTERS[choice] };
    if (lettered) label.append(Object.assign(document.createElement("span"), letter));
    return label;
  });
  part(".choices", form).replaceChildren(part("legend", form), ...labels);
  form.hidden = false;
}

function listEarlier() {
  const buttons = earlier.map((other) => {
    const textContent = `Save ${other.participant}: ${Object.keys(other.answers).length} of ${study.tasks.length}`;
    return Object.assign(document.createElement("button"), { textContent, onclick: () => saveFile(other) });
  });
  part("#earlier div").replaceChildren(...buttons);
  part("#earlier").hidden = !buttons.length;
}

function show() {
  for (const page of part("#study").querySelectorAll("section, .task")) page.setAttribute("hidden", "");
  const done = Object.keys(sitting.answers).length;
  const next = sitting.plan[done];
  part("#resume .done").textContent = String(done);
  if (asking) {
    part("#resume").hidden = false;
  } else if (!sitting.experience) {
    part("#welcome").hidden = false;
    listEarlier();
  } else if (next) {
    showTask(study.tasks[next.task], next.choices, `Script ${done + 1} of ${study.tasks.length}`, false);
    part("#help").hidden = false;
  } else {
    part("#finish").hidden = false;
  }
  shownAt = performance.now();
  scrollTo(0, 0);
}

/** @param {SubmitEvent} event */
function submit(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const given = new FormData(form);
  bookTime();
  if (form.id === "experience") {
    sitting.experience = { programming: Number(given.get("programming")), rts: Number(given.get("rts")) };
  } else {
    sitting.answers[form.id] = { choice: String(given.get("choice")), seconds: Math.round(sitting.spent) / 1000 };
  }
  form.reset();
  sitting.spent = 0;
  delete sitting.pick;
  store();
  show();
}

/** @param {Sitting} whose */
function saveFile({ participant, experience, answers, plan }) {
  const shown = plan.map(({ task, choices }) => [study.tasks[task].id, choices.map((it) => LETTERS[it]).join("")]);
  const file = { format: study.format, study: study.id, participant, experience, answers, shown };
  const href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 1)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `answers-${participant}.json` }).click();
}

/** @param {boolean} isNewPerson */
function goOn(isNewPerson) {
  bookTime();
  if (isNewPerson) {
    if (Object.keys(sitting.answers).length) earlier.push(sitting);
    sitting = newSitting();
  }
  asking = false;
  store();
  show();
}

/** The second half of a double click on a button would land on the page that the first brought. */
function ignoreDoubleClicks() {
  let afterButton = false;
  /** @param {MouseEvent} event */
  const guard = (event) => {
    if (event.detail > 1 && afterButton) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      afterButton = event.target instanceof HTMLButtonElement;
    }
  };
  document.addEventListener("click", guard, { capture: true });
}

function administer() {
  ignoreDoubleClicks();
  document.addEventListener("submit", submit);
  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || target.name !== "choice") return;
    sitting.pick = target.value;
    store();
  });
  for (const button of document.querySelectorAll(".save")) button.addEventListener("click", () => saveFile(sitting));
  for (const button of document.querySelectorAll(".newcomer")) button.addEventListener("click", () => goOn(true));
  part("#continue").addEventListener("click", () => goOn(false));
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) {
      bookTime();
      store();
    }
    shownAt = performance.now();
  });
  // Another tab has gone on: follow it, or this one would overwrite its answers.
  addEventListener("storage", () => {
    sitting = stored(storageKey) ?? sitting;
    earlier = stored(earlierKey) ?? earlier;
    asking &&= sitting.experience !== null;
    show();
  });
  // Whoever reloads is most likely the same person: they are asked too, but above their task.
  const [arrival] = performance.getEntriesByType("navigation");
  const isReload = arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
  asking = sitting.experience !== null && !isReload;
  store();
  show();
  part("#resume").hidden = sitting.experience === null;
}

/** Every task with its letters, for copying into a survey service or for printing. */
function showOverview() {
  document.body.classList.add("overview");
  part("#welcome").hidden = false;
  for (const question of study.tasks) showTask(question, [0, 1, 2, 3], question.id, true);
}

for (const key of document.querySelectorAll(".key")) drawKey(key);
if (location.search === "?overview") showOverview();
else administer();
