// Working an exercise file on the board, with the self-check, and saving the answer sheet.
import { download, field, onSubmit, part, pointsText, unbroken, write } from "./dom.js";
import { Lane } from "./lanes.js";

/** @type {Record<string, string>} */
const ADVICE = {
  points: "Click on the board to place points, or type them. They become your answer.",
  labels: "Click the points to flip their labels. The labels become your answer.",
};

/**
 * @param {HTMLElement} root
 * @param {Engine} engine
 * @param {import("./model.js").Model} model
 * @param {import("./stage.js").Stage} stage
 * @param {{title: string, ids: string[]}} exercises
 */
export function workExercises(root, engine, model, stage, { title, ids }) {
  const section = part(root, "exercises"), feedback = part(section, "feedback");
  const [which, student, answer] = ["which", "student", "reply"].map((x) => field(section, x));
  const work = recalled(title);
  let free = model.state, given = model.state;
  /** The part of the board that gives the answer. @type {string | null} */
  let gives = null;
  /** Does the board show the answer's first line? Otherwise it must not overwrite it. */
  let isMirrored = true;

  /** @type {(verdict?: string, text?: string) => void} */
  function tell(verdict, text) {
    write(part(feedback, "claim"), verdict);
    write(part(feedback, "reason"), unbroken(text));
  }

  /** Feedback on the answer as it was is no longer shown. @param {string} text */
  function changeAnswer(text) {
    work.answers[which.value] = answer.value = text;
    remember(title, work);
    // Its room stays, or the board below would jump away from a drag.
    feedback.style.minHeight = `${feedback.getBoundingClientRect().height}px`;
    forgetFeedback();
  }

  function forgetFeedback() {
    marks.ask(null);
    tell();
    stage.showDrawing(null);
  }

  const questions = new Lane(engine, section, ({ error, prompt, state, layout, ...reply }) => {
    write(part(section, "prompt"), error ?? unbroken(prompt));
    write(part(section, "advice"), ADVICE[reply.gives]);
    part(section, "work").hidden = Boolean(error);
    root.dataset.board = String(Boolean(state));
    gives = reply.gives;
    given = state ?? model.state;
    const permissions = { canMove: gives === "points", canFlip: gives === "labels" };
    model.amend({ state: given, frame: undefined, past: [], future: [], ...permissions });
    if (layout) stage.showLayout(layout);
    mirror();
  });

  const typed = new Lane(engine, part(section, "work"), ({ error, points, labels }) => {
    isMirrored = !error;
    if (error || (gives === "points" && String(points) === String(model.state.points))) return;
    given = { cls: model.state.cls, points, labels: labels ?? "+".repeat(points.length) };
    model.amend({ state: given, frame: undefined });
  });

  /** Put what is typed on the board, if it can be read. */
  function mirror() {
    const [text] = answer.value.split("\n"), { cls, points } = model.state;
    isMirrored = !text.trim();
    if (!gives || isMirrored) typed.ask(null);
    else if (gives === "points") typed.ask({ ask: "typed_points", cls, points: text });
    else typed.ask({ ask: "opening", cls, points, labels: text });
  }

  const marks = new Lane(engine, feedback, ({ error, verdict, sketch, ...reply }) => {
    tell(verdict ?? "No answer:", error ?? reply.feedback);
    if (!sketch) return;
    typed.ask(null);
    isMirrored = true;
    given = { cls: model.state.cls, points: sketch.points, labels: sketch.labels };
    model.amend({ state: given, frame: sketch.window });
    stage.showDrawing(sketch.drawing);
  });

  const sheets = new Lane(engine, part(section, "saving"), ({ error, name, text }) => {
    const done = ids.filter((id) => work.answers[id]?.trim()).length;
    write(part(section, "saved"), error ?? `${name} has ${done} of ${ids.length} answers.`);
    if (!error) download(name, text);
  });

  const about = () => ({ student: student.value, exercise: which.value });

  function open() {
    if (!model.isExercise) free = model.state;
    root.dataset.board = String(!which.value);
    gives = null;
    typed.ask(null);
    answer.value = work.answers[which.value] ?? "";
    part(section, "work").hidden = true;
    write(part(section, "prompt"));
    feedback.style.minHeight = "";
    forgetFeedback();
    questions.ask(which.value ? { ask: "exercise", ...about() } : null);
    const fresh = { frame: undefined, past: [], future: [], canMove: true, canFlip: true };
    model.amend(which.value ? { isExercise: true } : { isExercise: false, state: free, ...fresh });
  }

  section.hidden = false;
  write(part(section, "title"), title);
  which.append(...ids.map((id) => new Option(`Exercise ${id}`, id)));
  which.value = ids[0];
  which.onchange = open;
  student.value = work.student;
  student.onchange = () => {
    work.student = student.value;
    remember(title, work);
    open();
  };
  answer.oninput = () => {
    changeAnswer(answer.value);
    mirror();
  };
  onSubmit(part(section, "work"), () => {
    marks.ask({ ask: "mark", ...about(), answer: answer.value });
  });
  part(section, "save").onclick = () => {
    sheets.ask({ ask: "sheet", student: student.value, answers: work.answers });
  };
  model.watch(() => {
    if (!gives || model.state === given) return;
    given = model.state;
    // A proof has a line for each labeling, below its points.
    const rest = answer.value.split("\n").slice(isMirrored || gives === "labels" ? 1 : 0);
    const first = gives === "labels" ? given.labels : pointsText(given.points);
    typed.ask(null);
    isMirrored = true;
    changeAnswer([first, ...rest].join("\n"));
  });
  open();
}

/** @typedef {{student: string, answers: Record<string, string>}} Work */

/** Where a browser keeps nothing, the work lasts as long as the page. @param {string} title */
function recalled(title) {
  /** @type {Work} */
  const empty = { student: "", answers: {} };
  try {
    return Object.assign(empty, /** @type {Work} */ (JSON.parse(localStorage[storeKey(title)])));
  } catch {
    return empty;
  }
}

/** @type {(title: string, work: Work) => void} */
function remember(title, work) {
  try {
    localStorage[storeKey(title)] = JSON.stringify(work);
  } catch { /* see `recalled` */ }
}

/** @type {(title: string) => string} */
const storeKey = (title) => `shatter ${location.pathname} ${title}`;
