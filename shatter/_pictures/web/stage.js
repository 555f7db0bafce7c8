// The board and its handles, kept in step with the model.
import { Board, roundBelow } from "./board.js";
import { download, field, part, write } from "./dom.js";
import { Handles } from "./handles.js";
import { Lane } from "./lanes.js";

const COARSE_STEPS = 16, FINE_STEPS = 400; // of the grid, across the board, at least
const REACH = 1 / 40; // of the board's width, within which a point snaps to a line or a circle

export class Stage {
  /** @type {Board | null} */
  #board = null;
  /** @type {Place[]} */
  #places = [];
  /** @type {Place[]} */
  #markers = [];
  /** @type {Drawing | null} */
  #drawing = null;
  #snapNote = "";

  /**
   * @param {HTMLElement} root
   * @param {Engine} engine
   * @param {import("./model.js").Model} model
   */
  constructor(root, engine, model) {
    this.root = root;
    this.model = model;
    this.canZoom = model.canMove;
    this.layouts = new Lane(engine, part(root, "notes"), (reply) => this.showLayout(reply));
    const snapped = (/** @type {Message} */ reply) => this.#showSnap(reply);
    this.snaps = new Lane(engine, part(root, "tools"), snapped, snapped);
    this.handles = new Handles(part(root, "handles"), part(root, "board"), {
      flip: (i) => model.flip(i),
      remove: (i) => model.remove(i),
      add: (place) => model.add([this.#onGrid(place)]),
      nudge: (i, steps) => this.#nudge(i, steps),
      drag: (i, place, isFirst) => this.#drag(i, place, isFirst),
      drop: () => this.#drop(),
    });
    part(root, "zoom-in").onclick = () => this.#zoom(1 / 2);
    part(root, "zoom-out").onclick = () => this.#zoom(2);
    part(root, "fit").onclick = () => model.amend({ frame: undefined });
    for (const kind of /** @type {const} */ (["svg", "png"])) {
      part(root, kind).onclick = async () => {
        if (this.#board) download(`labeling.${kind}`, await this.#board.picture(kind));
      };
    }
    model.watch(() => this.#update());
  }

  #update() {
    const { state: { cls, points }, frame, isDragging } = this.model;
    this.#showPoints();
    // During a drag the other markers stay where they are.
    const request = { ask: "layout", cls, points, window: frame };
    this.layouts.want(isDragging || !points.length ? null : request);
  }

  /** @param {Message} layout */
  showLayout(layout) {
    const frame = layout.window ?? null;
    write(part(this.root, "note"), layout.error ?? `${this.#snapNote} ${layout.note ?? ""}`.trim());
    this.#snapNote = "";
    if (!layout.error) {
      write(part(this.root, "definition"), `${layout.expression}: ${layout.definition}`);
      this.root.dataset.dim = frame ? layout.dim : "";
    }
    if (frame) this.#frameBoard(layout.dim, frame);
    this.#places = layout.places ?? [];
    this.#markers = layout.markers ?? [];
    if (String(frame) === String(this.model.frame)) this.#showPoints();
    else this.model.amend({ frame });
    this.#board?.showDrawing(this.#drawing);
  }

  /** @type {(dim: number, frame: Frame) => void} */
  #frameBoard(dim, frame) {
    if (this.#board?.suits(dim, frame)) return this.#board.reframe(frame);
    this.#board?.close();
    // Not at once, since the board that reports may then be closed.
    const onFrame = (/** @type {Frame} */ to) => queueMicrotask(() => this.#moveFrame(to));
    this.#board = new Board(part(this.root, "board"), dim, frame, this.canZoom, onFrame);
  }

  /** As far as floats can show. @param {Frame} frame */
  #moveFrame(frame) {
    const size = Math.max(...frame.map(Math.abs).filter((_, j) => j % 2 < (this.#board?.dim ?? 0)));
    const isFine = size < 1e100 && frame[2] - frame[0] > Math.max(size * 1e-10, 1e-90);
    if (this.model.frame) this.model.amend(isFine ? { frame } : {}); // or one is being fitted
  }

  #showPoints() {
    const { state, frame } = this.model;
    if (frame && this.#board) this.#frameBoard(this.#board.dim, frame);
    const markers = this.#markers.slice(0, state.points.length);
    this.#board?.showPoints(this.#places.slice(0, markers.length), markers, state.labels);
    if (frame !== undefined) this.handles.show(frame ?? [0, 0, 1, 1], markers, state);
  }

  /** @param {Drawing | null} drawing */
  showDrawing(drawing) {
    this.#board?.showDrawing(this.#drawing = drawing);
    write(part(this.root, "drawing-note"), drawing?.note);
  }

  /** @param {number} factor */
  #zoom(factor) {
    if (!this.model.frame) return;
    const [left, bottom, right, top] = this.model.frame;
    const across = (right - left) * (factor - 1) / 2;
    const up = this.#board?.dim === 2 ? (top - bottom) * (factor - 1) / 2 : 0;
    this.#moveFrame([left - across, bottom - up, right + across, top + up]);
  }

  /** @param {number} axis */
  #gridStep(axis) {
    const frame = this.model.frame ?? [0, 0, 1, 1], snap = field(this.root, "snap").value;
    const steps = snap === "off" ? FINE_STEPS : COARSE_STEPS;
    return roundBelow((frame[axis + 2] - frame[axis]) / steps);
  }

  /** The decimals that are shown, and that the engine is given. @type {(place: Place) => Point} */
  #onGrid(place) {
    return place.slice(0, this.#board?.dim).map((x, axis) => {
      const step = this.#gridStep(axis);
      return String(Number((Math.round(x / step) * step).toPrecision(14)));
    });
  }

  /** @type {(i: number, point: Point, place?: Place) => Point[]} */
  #moved(i, point, place = [Number(point[0]), Number(point[1] ?? 0)]) {
    this.#places[i] = this.#markers[i] = place;
    return this.model.state.points.with(i, point);
  }

  /** Only the coordinate that moves is rounded. @type {(i: number, steps: Place) => void} */
  #nudge(i, steps) {
    const old = this.model.state.points[i], from = this.#places[i];
    const rounded = this.#onGrid(from.map((x, axis) => x + steps[axis] * this.#gridStep(axis)));
    const point = rounded.map((x, axis) => steps[axis] ? x : old[axis]);
    const place = from.map((x, axis) => steps[axis] ? Number(rounded[axis] ?? 0) : x);
    if (!this.model.canMove || this.model.isDragging || String(point) === String(old)) return;
    const frame = this.model.frame ?? [];
    const isInside = place.every((x, axis) => frame[axis] < x && x < frame[axis + 2]);
    this.model.commit(
      { points: this.#moved(i, point, place) },
      isInside ? {} : { frame: undefined },
    );
  }

  /** @type {(i: number, place: Place, isFirst: boolean) => void} */
  #drag(i, place, isFirst) {
    const { model } = this, { state, frame } = model, point = this.#onGrid(place);
    if (!model.canMove || !frame) return;
    if (isFirst) model.commit({}, { isDragging: true });
    if (field(this.root, "snap").value === "guides" && point.length === 2) {
      const pointer = [...place, (frame[2] - frame[0]) * REACH];
      const points = state.points.with(i, point);
      this.snaps.want({ ask: "snap", cls: state.cls, points, moved: i, pointer });
    } else if (String(point) !== String(state.points[i])) {
      model.amend({ state: { ...state, points: this.#moved(i, point) } });
    }
  }

  /** @param {Message} reply */
  #showSnap({ error, moved, point, place, through, note }) {
    const { model } = this;
    if (error || !model.state.points[moved]) return;
    write(part(this.root, "note"), this.#snapNote = note);
    const spanning = model.isDragging ? through : [];
    this.#board?.showGuide(spanning.map((/** @type {number} */ i) => this.#places[i]));
    model.amend({ state: { ...model.state, points: this.#moved(moved, point, place) } });
  }

  #drop() {
    this.#board?.showGuide([]);
    this.model.amend({ isDragging: false });
  }
}
