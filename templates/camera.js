// Zooms and pans a board, and tells taps from drags.
/* exported Camera */

/** The fewest cells across that zooming leaves in view. */
const CLOSEST_VIEW = 4;
/** In pixels: how far a pointer may slip in a tap, and how far from a unit a finger may land. */
const SLIP = 6;
const FINGER = 24;

class Camera {
  /**
   * @param {SVGSVGElement} board
   * @param {Terrain} terrain
   * @param {(x: number, y: number, reach: number) => void} onTap All three are in cells.
   */
  constructor(board, terrain, onTap) {
    this.board = board;
    this.terrain = terrain;
    this.zoom = 1;
    this.centre = [terrain.width / 2, terrain.height / 2];
    /** @type {PointerEvent | undefined} Where the pointer went down. */
    let press;
    let [grabbed, dragged] = [new DOMPoint(), false];
    board.addEventListener("pointerdown", (event) => {
      [press, grabbed, dragged] = [event, this.cellAt(event), false];
      // The board is redrawn under the pointer, so only the board itself can keep it.
      board.setPointerCapture(event.pointerId);
    });
    board.addEventListener("pointermove", (event) => {
      if (!press) return;
      dragged ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLIP;
      if (!dragged) return;
      const { x, y } = this.cellAt(event);
      const view = board.viewBox.baseVal;
      this.centre = [view.x + view.width / 2 + grabbed.x - x, view.y + view.height / 2 + grabbed.y - y];
      this.frame();
    });
    board.addEventListener("pointerup", () => {
      if (press && !dragged) {
        this.centre = [grabbed.x, grabbed.y];
        onTap(grabbed.x, grabbed.y, Math.max(0.75, FINGER / (board.getScreenCTM()?.a ?? FINGER)));
      }
      press = undefined;
    });
    board.addEventListener("pointercancel", () => (press = undefined));
  }

  /** @param {PointerEvent} event */
  cellAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.board.getScreenCTM()?.inverse());
  }

  /** @param {number} factor */
  zoomBy(factor) {
    const most = Math.max(this.terrain.width, this.terrain.height) / CLOSEST_VIEW;
    this.zoom = Math.max(1, Math.min(this.zoom * factor, most));
    this.frame();
  }

  /** Shows the part around the centre, or as near to it as the map's edges allow. */
  frame() {
    const whole = [this.terrain.width, this.terrain.height];
    const size = whole.map((length) => length / this.zoom);
    const corner = size.map((length, axis) =>
      Math.max(0, Math.min(this.centre[axis] - length / 2, whole[axis] - length)),
    );
    this.board.setAttribute("viewBox", [...corner, ...size].join(" "));
    this.board.classList.toggle("zoomed", this.zoom > 1);
  }
}
