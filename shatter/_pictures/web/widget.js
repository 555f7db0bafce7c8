// The entry of the notebook widget.
import { mount } from "./explorer.js";
import { byMessages } from "./lanes.js";

/** @param {{model: Message, el: HTMLElement}} view */
function render({ model: shared, el }) {
  const kernel = byMessages((message) => shared.send(message), 500);
  shared.on("msg:custom", (/** @type {[string, Message]} */ sent) => kernel.receive(...sent));
  const root = Object.assign(document.createElement("div"), { className: "shatter" });
  root.dataset.lmSuppressShortcuts = "true"; // JupyterLab would take the arrows and Ctrl-Z
  el.append(root);
  const model = mount(root, kernel, { ...shared.get("_data"), state: shared.get("_state") });
  model.watch(() => {
    if (model.isDragging) return;
    shared.set("_state", model.state);
    shared.save_changes();
  });
}

export default { render };
