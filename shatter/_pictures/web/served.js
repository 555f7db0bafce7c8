// The entry of the local server. The page's own address has the token.
import { part } from "./dom.js";
import { mount, pageData } from "./explorer.js";
import { byMessages } from "./lanes.js";

const GONE = { error: "the server does not answer; start shatter explore again, and use its link" };

/** @type {WebSocket | null} */
let socket = null;

/** @returns {WebSocket} */
function connected() {
  const fresh = new WebSocket(`ws://${location.host}/${location.search}`);
  fresh.onmessage = ({ data }) => server.receive(.../** @type {[string, {}]} */ (JSON.parse(data)));
  fresh.onclose = ({ code }) => {
    socket = null;
    server.failAll(code === 1009 ? { error: "that is too long for a request" } : GONE);
  };
  return fresh;
}

const server = byMessages((message) => {
  const open = socket ??= connected(), send = () => open.send(JSON.stringify(message));
  if (open.readyState === WebSocket.CONNECTING) open.addEventListener("open", send);
  else send();
}, 500);

mount(part(document.body, "shatter"), server, pageData());
