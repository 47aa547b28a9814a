/** The engine, under Pyodide. Each message goes to the handler in publish/in_browser.py. */

import { STALL_MS, downloadAll } from "./downloads.js";

/** @param {string} name */
const runtime = (name) => new URL(`../runtime/${name}`, import.meta.url).href;

const PYTHON = ["pyodide.js", "glue.bin", "wasm.bin", "stdlib.bin"];
const ARCHIVES = ["archives.txt", "libraries.bin", "engine.bin"];
const TELLING_MS = 500;

/** @param {Blob} source */
const imported = (source) =>
  import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));

/** @param {Blob} gzipped @param {string} type */
const unpacked = (gzipped, type) =>
  new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": type },
  });

/**
 * Pyodide has no option for a wasm that is already here. It would fetch its own, insist on the
 * media type, and wait for ever if that or the compiling failed. So both calls are answered here.
 * @param {Blob} wasm Gzipped. It is compiled while it is being unpacked.
 * @returns {Promise<never>} It fails if the wasm does.
 */
function supply(wasm) {
  const compiled = WebAssembly.compileStreaming(unpacked(wasm, "application/wasm"));
  const realFetch = fetch;
  self.fetch = async (address, options) =>
    String(address).endsWith(".wasm") ? new Response() : realFetch(address, options);
  return new Promise((_, reject) => {
    compiled.catch(reject);
    WebAssembly.instantiateStreaming = (_, imports) => {
      const started = compiled.then(async (module) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports),
      }));
      started.catch(reject);
      return started;
    };
  });
}

/** @param {Blob[]} files Those of PYTHON. */
async function startPython([loader, glue, wasm, stdlib]) {
  const [{ loadPyodide }, module, library] = await Promise.all([
    imported(loader),
    unpacked(glue, "text/javascript").blob().then(imported),
    unpacked(stdlib, "application/zip").blob(),
  ]);
  return Promise.race([
    supply(wasm),
    loadPyodide({
      indexURL: runtime(""),
      stdLibURL: URL.createObjectURL(library),
      createPyodideModule: module.default,
      lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
      packageBaseUrl: runtime(""),
    }),
  ]);
}

/** When the page was last told, in this message, that a user's code runs. */
let toldAt = -Infinity;

function tellOfCode() {
  if (performance.now() - toldAt < TELLING_MS) return;
  toldAt = performance.now();
  postMessage({ stage: "code" });
}

/**
 * An import cannot wait for a promise. This is rare: see `send` in engine.js.
 * @returns {ArrayBuffer | null}
 */
function lateArchiveNow() {
  const request = new XMLHttpRequest();
  request.open("GET", runtime("late.bin"), false);
  request.responseType = "arraybuffer";
  request.timeout = STALL_MS;
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? request.response : null;
}

async function start() {
  // The page waits for this lock, and so learns at once if the worker is killed. Where storage is
  // blocked, both are refused the lock, and the page learns it from the worker's silence.
  await new Promise((held) =>
    navigator.locks
      ? navigator.locks.request(self.name, () => new Promise(() => held(null))).catch(held)
      : held(null),
  );
  postMessage({ stage: "alive" });
  const files = downloadAll([...PYTHON, ...ARCHIVES].map(runtime));
  const [pyodide, opener, ...contents] = await Promise.all([
    Promise.all(files.slice(0, PYTHON.length)).then(startPython),
    ...files.slice(PYTHON.length).map(async (file) => (await file).arrayBuffer()),
  ]);
  postMessage({ stage: "fetched" });
  const tools = { globals: pyodide.toPy({}) };
  pyodide.runPython(new TextDecoder().decode(opener), tools);
  const unpack = pyodide.runPython("lambda archive: install(read(archive.to_bytes()))", tools);
  pyodide.runPython("import gc; gc.disable()");
  for (const archive of contents) unpack(archive);
  const findLate = pyodide.runPython("lambda how: sys.meta_path.append(LateFinder(how))", tools);
  findLate(() => {
    const archive = lateArchiveNow();
    if (archive) unpack(archive);
    return Boolean(archive);
  });
  const makeHandler = pyodide.runPython(`
    from linclass_app.hosts.publish.in_browser import handler
    gc.freeze()
    gc.enable()
    handler
  `);
  return { handle: makeHandler(tellOfCode), unpack };
}

/** @param {any} error */
const report = (error) => postMessage({ failure: String(error.message || error) });

const python = start();
python.catch(report);

// A message is JSON for the engine, or else the late archive: see engine.js.
onmessage = ({ data }) =>
  python
    .then(({ handle, unpack }) => {
      toldAt = -Infinity;
      if (data instanceof ArrayBuffer) unpack(data);
      else postMessage({ answer: handle(data) });
    })
    .catch(report);
