// The state in the page's address. A link is text, which the engine reads like anything typed.
import { field, part, pointsText, write } from "./dom.js";
import { Lane } from "./lanes.js";

/** @type {(root: HTMLElement, engine: Engine, model: import("./model.js").Model) => void} */
export function followLinks(root, engine, model) {
  const section = part(root, "sharing"), link = field(section, "link");
  const opened = part(root, "opened");
  let start = model.state; // which the address does not need to hold
  const lane = new Lane(engine, opened, ({ error, ...state }) => {
    write(part(opened, "error"), error && `This link could not be opened: ${error}`);
    if (!error) model.commit(state, { frame: undefined });
  });

  function follow() {
    const given = new URLSearchParams(location.hash.slice(1));
    const [cls, points, labels] = ["class", "points", "labels"].map((key) => given.get(key));
    start = model.state;
    if (cls) lane.ask({ ask: "opening", cls, points, labels });
  }

  section.hidden = false;
  part(section, "copy").onclick = () => {
    link.select();
    navigator.clipboard?.writeText(link.value);
  };
  addEventListener("hashchange", follow);
  model.watch(() => {
    const { cls, points, labels } = model.state, address = new URL(location.href);
    if (model.isDragging || model.isExercise) return;
    address.hash = String(new URLSearchParams({ class: cls, points: pointsText(points), labels }));
    link.value = address.href;
    if (model.state !== start && address.href !== location.href) {
      history.replaceState(null, "", address);
    }
  });
  follow();
}
