// The verdict on one labeling, and the grid of them all.
import { copyOf, download, part, resized, signs, spoken, write } from "./dom.js";
import { Lane } from "./lanes.js";

/** @typedef {import("./model.js").Model} Model */
/** @typedef {import("./stage.js").Stage} Stage */

/** @type {Record<string, string>} */
const WORDS = { "realizable": "realizable", "not realizable": "impossible", "unknown": "unknown" };
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * The certificate and the command of a section.
 * @type {(section: HTMLElement, name: string, certify: () => void) => (command?: string) => void}
 */
export function proofTools(section, name, certify) {
  const tools = copyOf(/** @type {Element} */ (section.closest(".shatter")), "proof-template");
  const command = part(tools, "command");
  part(section, "answer").append(tools);
  part(tools, "certificate").onclick = certify;
  part(tools, "save-command").onclick = () => download(`${name}.txt`, `${command.textContent}\n`);
  return (text) => {
    tools.hidden = !text;
    write(part(tools, "proof-error"));
    write(command, text && `${text} --certificate ${name}.json`);
  };
}

/** @type {(section: HTMLElement, name: string, reply: Message) => void} */
export function saveCertificate(section, name, { certificate, error }) {
  const none = "This answer has no certificate; its evidence says what it rests on.";
  write(part(section, "proof-error"), certificate ? "" : error ?? none);
  if (certificate) download(`${name}.json`, certificate);
}

/** @type {(section: HTMLElement, engine: Engine, name: string, of: () => Message) => Function} */
function askedProofTools(section, engine, name, of) {
  const show = proofTools(section, name, () => lane.ask({ ask: "certificate", ...of() }));
  const lane = new Lane(engine, part(section, "proof"), (reply) => {
    saveCertificate(section, name, reply);
  });
  return show;
}

/** @type {(root: HTMLElement, engine: Engine, model: Model, stage: Stage) => void} */
export function showVerdicts(root, engine, model, stage) {
  const section = part(root, "labeling");
  const showTools = askedProofTools(section, engine, "labeling", () => model.state);

  /** @param {Message} reply */
  function show({ verdict, claim, reason, evidence, drawing, command, error }) {
    section.dataset.verdict = verdict ?? "unknown";
    write(part(section, "claim"), error ? "No answer:" : signs(claim));
    write(part(section, "reason"), error ?? reason);
    write(part(section, "evidence"), evidence ? `Evidence: ${evidence}.` : "");
    showTools(command);
    stage.showDrawing(drawing ?? null);
  }

  const lane = new Lane(
    engine,
    section,
    (reply) => {
      show(reply);
      const { verdict, reason, error } = reply, labels = spoken(model.state.labels);
      write(part(root, "said-labeling"), error ?? `${labels} is ${verdict}: ${reason}`);
    },
    (reply) => model.isDragging && show(reply),
  );
  model.watch(() => {
    const { state, frame, isDragging, isExercise } = model;
    if (isExercise) lane.want(null);
    else if (frame === undefined) lane.expect();
    else lane.want({ ask: "labeling", ...state, window: frame }, { hurried: isDragging });
  });
}

/** @type {(root: HTMLElement, engine: Engine, model: Model) => void} */
export function showGrid(root, engine, model) {
  const section = part(root, "labelings"), grid = part(section, "grid");
  const problem = () => ({ cls: model.state.cls, points: model.state.points });
  const showTools = askedProofTools(section, engine, "set", problem);
  /** @type {[string, string][]} */
  let verdicts = [];

  /** @type {(n: number) => void} */
  function choose(n) {
    const [labels] = verdicts[n];
    if (labels.length === model.state.labels.length) model.commit({ labels });
  }

  const chosen = () => verdicts.findIndex(([labels]) => labels === model.state.labels);

  /** Tab stops at the chosen cell alone, and the arrows go on from there. */
  function markChosen() {
    const now = chosen();
    [...grid.children].forEach((cell, n) => {
      if (cell.ariaChecked === String(n === now)) return;
      Object.assign(cell, { ariaChecked: String(n === now), tabIndex: n === now ? 0 : -1 });
    });
  }

  /** @param {number} n */
  function newCell(n) {
    const cell = Object.assign(document.createElement("button"), { role: "radio" });
    cell.onclick = () => choose(n);
    cell.onkeydown = (event) => {
      const step = STEPS[/** @type {keyof STEPS} */ (event.key)];
      if (!step) return;
      event.preventDefault();
      const next = (n + step + verdicts.length) % verdicts.length;
      choose(next);
      /** @type {HTMLElement} */ (grid.children[next]).focus();
    };
    return cell;
  }

  /** @param {Message} reply */
  function show({ summary, sauer, command, error, ...reply }) {
    verdicts = Object.entries(reply.verdicts ?? {});
    write(part(section, "count"), error ? `No answer: ${error}` : summary);
    write(part(section, "sauer"), sauer);
    showTools(command);
    grid.style.setProperty("--letters", String(verdicts[0]?.[0].length));
    resized(grid, verdicts.length, newCell).forEach((cell, n) => {
      const [labels, verdict] = verdicts[n];
      if (cell.dataset.labels === labels && cell.dataset.verdict === verdict) return;
      Object.assign(cell.dataset, { labels, verdict });
      Object.assign(cell, { textContent: signs(labels), title: WORDS[verdict] });
      cell.ariaLabel = `${spoken(labels)}: ${WORDS[verdict]}`;
    });
    const hasImpossible = verdicts.some(([, verdict]) => verdict === "not realizable");
    part(section, "next").hidden = part(section, "legend").hidden = !hasImpossible;
    markChosen();
  }

  part(section, "next").onclick = () => {
    const impossible = verdicts.flatMap(([, verdict], n) => verdict === "not realizable" ? n : []);
    choose(impossible.find((n) => n > chosen()) ?? impossible[0]);
  };
  const lane = new Lane(
    engine,
    section,
    (reply) => {
      show(reply);
      write(part(root, "said-count"), reply.summary);
    },
    (reply) => model.isDragging && show(reply),
  );
  model.watch(() => {
    lane.want(model.isExercise ? null : { ask: "grid", ...problem() });
    markChosen();
  });
}
