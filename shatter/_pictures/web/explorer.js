// Puts the parts of the page together. The four entries differ only in their engine.
import { showGrid, showVerdicts } from "./answers.js";
import { showDimension } from "./dimension.js";
import { field, part, write } from "./dom.js";
import { workExercises } from "./exercises.js";
import { followLinks } from "./links.js";
import { Model } from "./model.js";
import { Stage } from "./stage.js";
import { typeClass, typePoints } from "./typing.js";

/** What page.py wrote into this page. @returns {Start & Message} */
export const pageData = () => JSON.parse(document.querySelector("script")?.textContent ?? "");

/**
 * A page that has no `classes` to pick from has its answers built in, and its points are fixed.
 * @type {(root: HTMLElement, engine: Engine, start: Start) => Model}
 */
export function mount(root, engine, { state, classes, summary, exercises }) {
  root.innerHTML = MARKUP;
  root.dataset.live = String(Boolean(classes));
  write(part(root, "summary"), summary);
  const model = Object.assign(new Model(state), { canMove: Boolean(classes) });
  const stage = new Stage(root, engine, model);
  showVerdicts(root, engine, model, stage);
  showGrid(root, engine, model);
  typePoints(root, engine, model);
  undoing(root, model);
  model.watch(() => {
    Object.assign(root.dataset, {
      exercise: model.isExercise,
      moves: model.canMove,
      flips: model.canFlip,
    });
  });
  if (classes) {
    typeClass(root, engine, model, classes);
    showDimension(root, engine, model);
    if (root.matches(".page")) followLinks(root, engine, model);
  }
  model.amend({});
  if (exercises) workExercises(root, engine, model, stage, exercises);
  return model;
}

/** @type {(root: HTMLElement, model: Model) => void} */
function undoing(root, model) {
  const undo = field(root, "undo"), redo = field(root, "redo");
  undo.onclick = () => model.undo();
  redo.onclick = () => model.redo();
  (root.matches(".page") ? document.body : root).addEventListener("keydown", (event) => {
    const isTyping = /** @type {Element} */ (event.target).matches("input, textarea");
    if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    (event.shiftKey ? redo : undo).click();
  });
  model.watch(() => {
    undo.ariaDisabled = String(!model.past.length);
    redo.ariaDisabled = String(!model.future.length);
  });
}
