// The entry of --html: every answer is in the file.
import { part } from "./dom.js";
import { mount, pageData } from "./explorer.js";

const data = pageData();

mount(part(document.body, "shatter"), {
  ask: ({ ask, labels }) =>
    Promise.resolve(ask === "labeling" ? data.labelings[labels] : data[ask]),
  patience: 1000,
}, data);
