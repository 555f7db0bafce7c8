// A button on top of each marker, for the mouse, a finger, the keyboard and a screen reader.
import { pointText, resized } from "./dom.js";

const TAP = 6; // pixels that a press may wander, and still be no drag
/** @type {Record<string, Place>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @typedef {object} Gestures
 * @property {(i: number) => void} flip
 * @property {(i: number) => void} remove
 * @property {(place: Place) => void} add
 * @property {(i: number, steps: Place) => void} nudge
 * @property {(i: number, place: Place, isFirst: boolean) => void} drag
 * @property {() => void} drop
 */

export class Handles {
  /** @type {Frame} */
  #frame = [0, 0, 1, 1];

  /** @param {HTMLElement} layer @param {HTMLElement} box @param {Gestures} gestures */
  constructor(layer, box, gestures) {
    this.layer = layer;
    this.gestures = gestures;
    box.addEventListener("pointerdown", (down) => {
      box.onclick = (up) => isNear(down, up) && gestures.add(this.#placeOf(up));
    });
  }

  /** @type {(frame: Frame, markers: Place[], state: State) => void} */
  show(frame, markers, { points, labels }) {
    const [left, bottom, right, top] = this.#frame = frame;
    resized(this.layer, markers.length, (i) => this.#handle(i)).forEach((handle, i) => {
      const x = (markers[i][0] - left) / (right - left), y = (top - markers[i][1]) / (top - bottom);
      Object.assign(handle.style, { left: `${100 * x}%`, top: `${100 * y}%` });
      const label = labels[i] === "+" ? "positive" : "negative";
      handle.title = handle.ariaLabel = `Point ${i + 1} at ${pointText(points[i])}, ${label}`;
    });
  }

  /** @type {(event: MouseEvent) => Place} */
  #placeOf({ clientX, clientY }) {
    const [left, bottom, right, top] = this.#frame, box = this.layer.getBoundingClientRect();
    const within = (/** @type {number} */ share) => Math.min(Math.max(share, 0), 1);
    return [
      left + (right - left) * within((clientX - box.left) / box.width),
      top - (top - bottom) * within((clientY - box.top) / box.height),
    ];
  }

  /** Targets are as wide as a finger, and may overlap. @type {(event: MouseEvent) => number} */
  #nearest({ clientX, clientY }) {
    const distances = [...this.layer.children].map((handle) => {
      const { x, y, width, height } = handle.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    });
    return distances.indexOf(Math.min(...distances));
  }

  /** @param {number} i */
  #handle(i) {
    const handle = Object.assign(document.createElement("button"), { className: "handle" });
    handle.onpointerdown = (down) => down.button || this.#follow(handle, down);
    // A click with no count of presses comes from the keyboard or from a screen reader.
    handle.onclick = (click) => click.detail || this.gestures.flip(i);
    handle.onkeydown = (event) => {
      if (event.key in ARROWS) this.gestures.nudge(i, ARROWS[event.key]);
      else if (["Delete", "Backspace"].includes(event.key)) this.gestures.remove(i);
      else return;
      event.preventDefault();
      if (!handle.isConnected) /** @type {HTMLElement?} */ (this.layer.lastChild)?.focus();
    };
    return handle;
  }

  /** @type {(handle: HTMLElement, down: PointerEvent) => void} */
  #follow(handle, down) {
    const i = this.#nearest(down);
    let isDragged = false;
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = (move) => {
      if (!isDragged && isNear(down, move)) return;
      this.gestures.drag(i, this.#placeOf(move), !isDragged);
      isDragged = true;
    };
    handle.onpointerup = handle.onpointercancel = ({ type }) => {
      handle.onpointermove = handle.onpointerup = handle.onpointercancel = null;
      if (isDragged) this.gestures.drop();
      else if (type === "pointerup") this.gestures.flip(i);
    };
  }
}

/** @type {(a: MouseEvent, b: MouseEvent) => boolean} */
const isNear = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) < TAP;
