// shatter on Pyodide. The first message says what to load, and each later one is a request.

/** @param {Message} start */
async function load({ wheels, seconds, exercises }) {
  const here = (/** @type {string} */ name) => new URL(name, location.href).href;
  const archive = fetch("shatter.zip").then((sent) => sent.arrayBuffer());
  const { loadPyodide } = await import(here("python/pyodide.mjs"));
  const python = await loadPyodide();
  await python.loadPackage(wheels.map(here), { messageCallback: () => {} });
  python.unpackArchive(await archive, "zip");
  const json = python.pyimport("json");
  const { reply } = python.pyimport("shatter._explorer.answering");
  return (/** @type {Message} */ request) => {
    const asked = json.loads(JSON.stringify(request));
    const found = reply(asked, seconds, exercises ?? undefined), text = json.dumps(found);
    asked.destroy();
    found.destroy();
    return JSON.parse(text);
  };
}

onmessage = ({ data: start }) => {
  const loaded = load(start);
  onmessage = ({ data: request }) => {
    loaded.then((reply) => reply(request))
      .catch((cause) => ({ error: `Python failed in this browser: ${cause}` }))
      .then((reply) => postMessage(reply));
  };
};
