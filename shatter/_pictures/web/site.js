// The entry of a static site. Python runs in a worker, which takes one request at a time.
import { part, write } from "./dom.js";
import { mount, pageData } from "./explorer.js";
import { byMessages } from "./lanes.js";

const data = pageData(), root = part(document.body, "shatter");
/** The first is running. @type {Message[]} */
let queue = [];
/** @type {Worker} */
let worker;

/** A worker cannot be interrupted, so to cancel its request is to start another. */
function restart() {
  worker?.terminate();
  worker = new Worker("worker.js", { type: "module" });
  write(part(root, "summary"), "Python is loading into your browser, which takes a moment.");
  worker.postMessage(data.start);
  worker.onerror = () => write(part(root, "summary"), "Python could not be started here.");
  worker.onmessage = ({ data: reply }) => {
    write(part(root, "summary"));
    const id = queue.shift()?.id;
    next();
    python.receive(id, reply);
  };
  next();
}

const next = () => queue.length && worker.postMessage(queue[0]);

const python = byMessages((message) => {
  if (!("cancel" in message)) return queue.push(message) === 1 && worker && next();
  const isRunning = queue[0]?.id === message.cancel;
  queue = queue.filter(({ id }) => id !== message.cancel);
  if (isRunning) restart();
}, 60_000);

mount(root, python, data);
if (location.protocol === "file:") {
  write(part(root, "summary"), "This page runs only from a web host, and not from a disk.");
} else restart();
