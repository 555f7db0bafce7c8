// Requests to the engine. Only the reply to the latest request of a lane counts as current.
import { copyOf, part } from "./dom.js";

export const CANCELLED = { error: "cancelled" };

/**
 * An engine at the far end of messages. `receive` takes its replies.
 * @param {(message: Message) => void} send
 * @param {number} patience
 */
export function byMessages(send, patience) {
  /** @type {Map<string, (reply: Message) => void>} */
  const waiting = new Map();
  const sender = Math.random();
  let sent = 0;

  /** @type {(id: string, reply: Message) => void} */
  function receive(id, reply) {
    waiting.get(id)?.(reply);
    waiting.delete(id);
  }

  /** @type {Engine["ask"]} */
  function ask(request, signal) {
    const id = `${sender} ${sent++}`;
    signal.onabort = () => {
      receive(id, CANCELLED);
      send({ cancel: id });
    };
    return new Promise((resolve) => {
      waiting.set(id, resolve);
      send({ ...request, id });
    });
  }
  const failAll = (/** @type {Message} */ reply) =>
    [...waiting.keys()].map((id) => receive(id, reply));
  return { ask, receive, failAll, patience };
}

/** One request at a time. Its section is busy until the latest is answered, and can cancel it. */
export class Lane {
  /** @type {Message | null} */
  #request = null;
  #key = "null";
  /** @type {AbortController | null} */
  #flight = null;

  /**
   * @param {Engine} engine
   * @param {HTMLElement} section
   * @param {(reply: Message) => void} show
   * @param {(reply: Message) => void} [showOutdated] takes replies that came too late
   */
  constructor(engine, section, show, showOutdated) {
    this.engine = engine;
    this.section = section;
    this.show = show;
    this.showOutdated = showOutdated;
    this.status = copyOf(/** @type {Element} */ (section.closest(".shatter")), "working-template");
    section.append(this.status);
    part(this.status, "cancel").onclick = () => this.#flight?.abort();
    part(this.status, "again").onclick = () => this.ask(this.#request);
  }

  /**
   * Ask, unless this is what was asked last. `hints` do not make it another question.
   * @type {(request: Message | null, hints?: Message) => void}
   */
  want(request, hints = {}) {
    const key = JSON.stringify(request);
    if (key === this.#key) return;
    this.ask(request && { ...request, ...hints });
    this.#key = key;
  }

  /** @type {(request: Message | null) => void} */
  ask(request) {
    this.#request = request && { ...request };
    this.#key = "";
    this.#mark(request ? "working" : "done");
    if (!this.#flight) this.#run();
  }

  /** What is shown has become outdated, though the next request is not known yet. */
  expect() {
    this.ask(null);
    this.#mark("working");
  }

  /** @type {(status: string) => void} */
  #mark(status) {
    this.status.dataset.status = status;
    this.section.ariaBusy = String(status === "working");
  }

  async #run() {
    for (let request; (request = this.#request);) {
      const flight = this.#flight = new AbortController(), asked = request;
      const impatient = () => asked !== this.#request && flight.abort();
      const timer = setInterval(impatient, this.engine.patience);
      const reply = await this.engine.ask(request, flight.signal);
      clearInterval(timer);
      this.#flight = null;
      if (request === this.#request) {
        this.#mark(reply === CANCELLED ? "cancelled" : "done");
        return this.show(reply);
      }
      if (this.#request && !reply.error) this.showOutdated?.(reply);
    }
  }
}
