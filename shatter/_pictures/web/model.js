// What is on the board, and what was there before.

/**
 * A frame is undefined until the engine has fitted one, and null where there is no picture.
 * @typedef {{state: State, frame: Frame | null | undefined}} Step
 */

export class Model extends EventTarget {
  /** @type {Step[]} */
  past = [];
  /** @type {Step[]} */
  future = [];
  /** @type {Step["frame"]} */
  frame = undefined;
  isDragging = false;
  /** Is the board used for an exercise? It then shows no verdicts. */
  isExercise = false;
  canMove = true;
  canFlip = true;

  /** @param {State} state */
  constructor(state) {
    super();
    this.state = state;
  }

  /** @type {(watcher: () => void) => void} */
  watch(watcher) {
    this.addEventListener("change", watcher);
  }

  /** A change that is no step of its own, like the rest of a drag. @param {Partial<Model>} changes */
  amend(changes) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }

  /** A step that can be undone. @type {(state: Partial<State>, changes?: Partial<Model>) => void} */
  commit(state, changes = {}) {
    this.past.push({ state: this.state, frame: this.frame });
    this.amend({ state: { ...this.state, ...state }, future: [], ...changes });
  }

  /** @type {(from: Step[], to: Step[]) => void} */
  #travel(from, to) {
    const step = !this.isDragging && from.pop();
    if (!step) return;
    to.push({ state: this.state, frame: this.frame });
    this.amend(step);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {number} i */
  flip(i) {
    const labels = [...this.state.labels];
    if (!this.canFlip) return;
    this.commit({ labels: labels.with(i, labels[i] === "+" ? "-" : "+").join("") });
  }

  /** @type {(points: Point[], changes?: Partial<Model>) => void} */
  add(points, changes) {
    const labels = this.state.labels + "+".repeat(points.length);
    if (this.canMove) this.commit({ points: [...this.state.points, ...points], labels }, changes);
  }

  /** Outside an exercise, one point must stay. */
  canRemove() {
    return this.canMove && (this.state.points.length > 1 || this.isExercise);
  }

  /** @param {number} i */
  remove(i) {
    const { points, labels } = this.state;
    if (!this.canRemove() || this.isDragging) return;
    const others = [...labels].toSpliced(i, 1).join("");
    this.commit({ points: points.toSpliced(i, 1), labels: others });
  }
}
