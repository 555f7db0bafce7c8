// What is typed: the class, and the points. The engine reads it, and an error stays beside it.
import { copyOf, field, onSubmit, part, pointText, resized, signs, write } from "./dom.js";
import { Lane } from "./lanes.js";

/** @typedef {import("./model.js").Model} Model */

/** @type {(input: HTMLElement, message: HTMLElement, error?: string) => void} */
function complain(input, message, error) {
  input.ariaInvalid = String(Boolean(error));
  write(message, error);
}

/** @type {(root: HTMLElement, engine: Engine, model: Model, classes: string[]) => void} */
export function typeClass(root, engine, model, classes) {
  const form = part(root, "class"), input = field(form, "expression"), pick = field(form, "pick");
  let shown = "";
  const lane = new Lane(engine, form, ({ error, ...state }) => {
    complain(input, part(form, "error"), error);
    if (error) return;
    const isSame = String(state.points) === String(model.state.points);
    model.commit(state, isSame && state.cls === model.state.cls ? {} : { frame: undefined });
  });
  const read = () => lane.ask({ ask: "another_class", ...model.state, cls: input.value });
  pick.append(...classes.map((cls) => new Option(cls)));
  pick.onchange = () => {
    input.value = pick.value;
    read();
  };
  onSubmit(form, read);
  model.watch(() => {
    if (shown === model.state.cls) return;
    input.value = shown = model.state.cls;
    pick.value = classes.includes(shown) ? shown : "";
    complain(input, part(form, "error"));
  });
}

/** @type {(root: HTMLElement, engine: Engine, model: Model) => void} */
export function typePoints(root, engine, model) {
  const section = part(root, "points"), more = field(section, "more");
  /** Where the text was typed. */
  let input = more;
  /** The point that it replaces, whose number may change before the reply. @type {Point=} */
  let replaced;

  const lane = new Lane(engine, section, ({ error, points }) => {
    const old = model.state.points, refit = { frame: undefined };
    if (!error && old.length && points[0].length !== old[0].length) {
      error = `the other points have ${old[0].length} coordinates; write one like ${
        pointText(old[0])
      }`;
    } else if (!error && replaced && points.length > 1) {
      error = `that is ${points.length} points, where one is wanted`;
    }
    complain(input, part(section, "error"), error);
    if (error) return;
    if (replaced) {
      return model.commit({ points: old.map((one) => one === replaced ? points[0] : one) }, refit);
    }
    more.value = "";
    model.add(points, refit);
  });

  /** @type {(from: HTMLInputElement, i: number) => void} */
  function read(from, i) {
    [input, replaced] = [from, model.state.points[i]];
    lane.ask({ ask: "typed_points", cls: model.state.cls, points: from.value });
  }

  /** @param {number} i */
  function newRow(i) {
    const row = copyOf(root, "row-template"), coordinates = field(row, "coordinates");
    write(part(row, "name"), `P${i + 1}`);
    part(row, "flip").onclick = () => model.flip(i);
    Object.assign(coordinates, {
      ariaLabel: `Point ${i + 1}`,
      onchange: () => read(coordinates, i),
    });
    part(row, "remove").ariaLabel = `Delete point ${i + 1}`;
    part(row, "remove").onclick = () => {
      model.remove(i);
      if (!row.isConnected) more.focus();
    };
    return row;
  }

  onSubmit(part(section, "add"), () => read(more, -1));
  model.watch(() => {
    const { state: { points, labels }, canMove, canFlip } = model;
    resized(part(section, "rows"), points.length, newRow).forEach((row, i) => {
      const coordinates = field(row, "coordinates"), flip = field(row, "flip");
      if (coordinates.defaultValue !== pointText(points[i])) {
        coordinates.value = coordinates.defaultValue = pointText(points[i]);
        if (coordinates === input) complain(input, part(section, "error"));
      }
      coordinates.readOnly = !canMove;
      write(flip, signs(labels[i]));
      flip.disabled = !canFlip;
      field(row, "remove").disabled = !model.canRemove();
      flip.ariaLabel = `Flip point ${i + 1}, which is ${
        labels[i] === "+" ? "positive" : "negative"
      }`;
    });
  });
}
