// A largest shattered set, and why no larger one exists.
import { proofTools, saveCertificate } from "./answers.js";
import { part, resized, write } from "./dom.js";
import { Lane } from "./lanes.js";

/** @type {(root: HTMLElement, engine: Engine, model: import("./model.js").Model) => void} */
export function showDimension(root, engine, model) {
  const section = part(root, "dimension");
  /** The bounds so far, which stay true if a longer search fails. @type {Message} */
  let best = {};
  let asked = model.state, isFirst = true;
  const showTools = proofTools(section, "dimension", () => {
    saveCertificate(section, "dimension", best);
  });

  /** @type {(error?: string) => void} */
  function show(error) {
    const lines = [...best.lines ?? [], ...error ? [`The search ended: ${error}.`] : []];
    resized(part(section, "lines"), lines.length, () => document.createElement("p"))
      .forEach((line, n) => write(line, lines[n]));
    part(section, "place").hidden = !best.points?.length;
    showTools(best.command);
  }

  function place() {
    const labels = "+-".repeat(best.points.length).slice(0, best.points.length);
    model.commit({ points: best.points, labels }, { frame: undefined });
  }

  const search = () => lane.ask({ ask: "vc", ...asked, hurried: isFirst });
  const lane = new Lane(engine, section, (reply) => {
    if (!reply.error) best = reply;
    show(reply.error);
    if (isFirst && reply.is_settled === false) {
      isFirst = false;
      search();
    }
  });
  part(section, "find").onclick = () => {
    asked = model.state;
    isFirst = true;
    search();
  };
  part(section, "place").onclick = place;
  model.watch(() => {
    const { cls, points } = model.state;
    if (cls === asked.cls && points[0]?.length === asked.points[0]?.length) return;
    asked = model.state;
    best = {};
    lane.ask(null);
    show();
  });
  show();
}
