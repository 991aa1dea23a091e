// The one file that knows Pyodide. It loads it, then answers calls to mazesolver.bridge.
import { pixelsOf } from "./pixels.js";

const CDN = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/";
const ROOT = new URL("../../", import.meta.url);
const VENDOR = new URL("static/vendor/", ROOT).href;
const DOWNLOAD_BYTES = 12_500_000; // About what Pyodide fetches. Servers that compress do not tell.
/** The features whose folder is downloaded on their first call. */
const EXTRAS = ["pictures", "checking"];

const send = self.postMessage.bind(self);
const plainFetch = self.fetch.bind(self);

/** @param {unknown} error */
const lastLine = (error) =>
  String(error instanceof Error ? error.message : error)
    .trim()
    .split("\n")
    .at(-1);

/** @param {unknown} error */
const crash = (error) => send({ crash: lastLine(error) });

/** @param {string | URL} address @param {RequestInit} [options] */
async function download(address, options) {
  const name = String(address).split("/").at(-1);
  const response = await plainFetch(address, options).catch(() => null);
  if (!response?.ok) throw new Error(`${name} ${response ? `gave HTTP ${response.status}` : "is out of reach"}`);
  return response;
}

/** loadPyodide reports no progress, and hangs when its WebAssembly fails, so we watch what it fetches. */
function watchLoading() {
  let received = 0;
  /** @param {Uint8Array} chunk */
  const write = (chunk) => {
    received += chunk.length;
    const fraction = Math.min(1, received / DOWNLOAD_BYTES);
    send({ progress: { label: `${(received / 1e6).toFixed(1)} MB`, fraction } });
  };
  self.fetch = async (address, options) => {
    const response = await download(String(address), options).catch(crash);
    if (!response) return new Promise(() => {}); // The page is about to end this worker.
    response.clone().body?.pipeTo(new WritableStream({ write })).catch(crash);
    const mislabelled = response.url.endsWith(".wasm") && response.headers.get("Content-Type") !== "application/wasm";
    return mislabelled ? new Response(response.body, { headers: { "Content-Type": "application/wasm" } }) : response;
  };
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...args) => {
    const instance = instantiate(...args);
    instance.catch(crash);
    return instance;
  };
}

/** @param {Record<string, string | null>} listed Sources, where the list has them. @param {(name: string) => boolean} wanted */
const downloadModules = (listed, wanted) =>
  Promise.all(
    Object.keys(listed)
      .filter(wanted)
      .map(async (name) => ({
        path: `/app/mazesolver/${name}`,
        source: listed[name] ?? (await (await download(new URL(`py/mazesolver/${name}`, ROOT))).text()),
      })),
  );

/** @param {string | URL} address */
const downloadJson = async (address) => (await download(address)).json();

/** @param {string} name */
const isCore = (name) => !EXTRAS.includes(name.split("/")[0]);

/** @param {ArrayBuffer} buffer As precompile.py writes it. */
function splitBytecode(buffer) {
  const bytes = new Uint8Array(buffer);
  let end = bytes.indexOf(10) + 1;
  const lengths = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.entries(lengths).map(([path, length]) => {
    end += length;
    return { path, source: bytes.subarray(end - length, end) };
  });
}

async function start() {
  /** @type {{version?: string, compiled?: string}} What set-up left in the vendor folder, if anything. */
  const { version, compiled } = await downloadJson(`${VENDOR}runtime.json`).catch(() => ({}));
  const indexURL = version ? VENDOR : CDN;
  const stdLibURL = indexURL + (compiled ? "stdlib-compiled.zip" : "python_stdlib.zip");
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  watchLoading();
  const loading = loadPyodide({ indexURL, stdLibURL, jsglobals: {} });
  const listed = downloadJson(new URL("static/app/modules.json", ROOT));
  const [pyodide, core, bytecode] = await Promise.all([
    loading,
    listed.then((modules) => downloadModules(modules, isCore)),
    compiled && download(`${VENDOR}bytecode.bin`).then((response) => response.arrayBuffer()),
  ]);
  self.fetch = plainFetch;

  /** @param {{path: string, source: string | Uint8Array}[]} modules */
  function install(modules) {
    for (const { path, source } of modules) {
      pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      pyodide.FS.writeFile(path, source);
    }
  }
  install([...core, ...(bytecode ? splitBytecode(bytecode) : [])]);
  pyodide.pyimport("sys").path.append("/app");
  const bridge = pyodide.pyimport("mazesolver.bridge");
  Object.assign(pyodide.pyimport("mazesolver.progress"), {
    listener: (/** @type {string} */ label, /** @type {number} */ fraction) => send({ progress: { label, fraction } }),
    printer: (/** @type {string} */ printed) => send({ printed }),
  });

  /** @param {string} name @param {object} args */
  function call(name, args) {
    /** @type {ArrayBufferView[]} */
    const arrays = [];
    const request = JSON.stringify(args, (_, value) => {
      const array = value instanceof ImageBitmap ? pixelsOf(value) : value;
      return ArrayBuffer.isView(array) ? { $buffer: arrays.push(array) - 1 } : value;
    });
    const proxy = bridge.call(name, request, arrays);
    /** @type {[string, Uint8Array<ArrayBuffer>[]]} */
    const [reply, results] = proxy.toJs();
    proxy.destroy();
    const transfer = results.map((array) => array.buffer);
    send(
      JSON.parse(reply, (_, value) => results[value?.$buffer] ?? value),
      { transfer },
    );
  }

  const pending = new Set(EXTRAS);
  self.onmessage = async ({ data: { name, args } }) => {
    const [folder] = name.split(".");
    if (pending.has(folder)) {
      try {
        install(await downloadModules(await listed, (file) => file.startsWith(`${folder}/`)));
        pending.delete(folder);
      } catch (error) {
        return send({ error: { message: `This needs a download, but ${lastLine(error)}. Try again.` } });
      }
    }
    try {
      call(name, args);
    } catch (error) {
      crash(error);
    }
  };
  send({});
}

start().catch(crash);
