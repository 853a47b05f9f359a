// The service's Python package in a worker, by way of Pyodide. `Engine` in the TypeScript client talks to it.
// It says "ready" once, and then answers each message with the body of the service's reply.

/** @typedef {{ start(): void, answer: (operation: string, body: string) => string, tidy_up(): void, warm_up(): boolean }} Door */

const IDLE_MS = 500;
// The page often wakes on the worker's own core, and would wait there while the worker tidied up.
const REPLY_MS = 5;
const MOST_BYTES = 512 * 2 ** 20;
const BYTES_A_PAGE = 2 ** 16;

/** @param {string} name */
function addressOf(name) {
  return new URL(name, import.meta.url).href;
}

/** @param {string} name */
async function bytesOf(name) {
  const response = await fetch(addressOf(name));
  if (!response.ok) throw new Error(`${name} was answered with status ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Pyodide would wait for ever if this failed, as it does on a file host that does not know the type of `.wasm`. */
function compileAnyMediaType() {
  const instantiate = WebAssembly.instantiateStreaming.bind(WebAssembly);
  WebAssembly.instantiateStreaming = async (source, imports) => {
    try {
      const typed = new Response((await source).body, { headers: { "content-type": "application/wasm" } });
      return await instantiate(typed, imports);
    } catch (error) {
      reportError(error);
      throw error;
    }
  };
}

/** A workbook with one stray cell can ask for gigabytes, and WebAssembly never gives memory back. */
function limitMemory() {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called with its `this`.
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * BYTES_A_PAGE > MOST_BYTES) throw new RangeError("Out of memory.");
    return grow.call(this, pages);
  };
}

async function load() {
  compileAnyMediaType();
  limitMemory();
  const packages = bytesOf("packages.zip");
  // The two scripts have lost their ending of .mjs, which some file hosts do not know either.
  /** @type {Promise<typeof import("pyodide")>} */
  const loader = import(addressOf("pyodide.js"));
  /** @type {Promise<{ default: import("pyodide").PyodideConfig["createPyodideModule"] }>} */
  const runtime = import(addressOf("pyodide.asm.js"));
  const python = await (
    await loader
  ).loadPyodide({
    indexURL: addressOf("."),
    // Pyodide's default is the C library's allocator, which is slow for Python's many small objects.
    env: { PYTHONMALLOC: "mimalloc" },
    createPyodideModule: (await runtime).default,
  });
  python.unpackArchive(await packages, "zip");
  /** @type {unknown} */
  const imported = python.pyimport("leygate.web.browser");
  const door = /** @type {Door} */ (imported);
  door.start();
  return door;
}

load().then((door) => {
  // Each reading of an attribute would make a new proxy.
  const { answer } = door;

  // Not sooner, or the first chart would wait for it.
  let timer = setTimeout(warmUp, IDLE_MS);
  function warmUp() {
    // A job may come between two steps.
    if (door.warm_up()) timer = setTimeout(warmUp);
  }
  addEventListener("message", (/** @type {MessageEvent<{ operation: string, body: string }>} */ { data }) => {
    clearTimeout(timer);
    postMessage(answer(data.operation, data.body));
    setTimeout(() => door.tidy_up(), REPLY_MS);
    timer = setTimeout(warmUp, IDLE_MS);
  });
  postMessage("ready");
}, reportError);
