// The entry of the local server. The page's own address has the token.
import { part } from "./dom.js";
import { mount, pageData } from "./explorer.js";
import { byMessages } from "./lanes.js";

const GONE = { error: "the server does not answer; start shatter explore again, and use its link" };

const server = byMessages(async (message) => {
  const reply = await fetch(location.search, { method: "POST", body: JSON.stringify(message) })
    .then((sent) => sent.ok ? sent.json() : { error: `the server refused: ${sent.statusText}` })
    .catch(() => GONE);
  server.receive(message.id, reply);
}, 500);

mount(part(document.body, "shatter"), server, pageData());
