// The one file that knows Pyodide. It loads it, then answers calls to mazesolver.bridge.
// It imports nothing at its top, because the sandbox runs it from a data: address.

const CDN = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/";
const VENDOR = "static/vendor/";
const DOWNLOAD_BYTES = 12_500_000; // About what a start fetches, unpacked. Servers that compress do not tell.
const SANDBOXED = location.protocol === "data:";

/**
 * What set-up installed, with the library modules that each of its packs holds.
 * @typedef {{version?: string, packs?: Record<string, string[]>}} Runtime
 * By group, our modules that no pack has up to date: their source, or null. A plain server's list has no `runtime`.
 * @typedef {{runtime?: Runtime, groups: Record<string, Record<string, string | null>>}} Listing
 * @typedef {[path: string, content: string | Uint8Array]} Entry
 */

const send = self.postMessage.bind(self);
const plainFetch = self.fetch.bind(self);

/** @param {unknown} error */
const lastLine = (error) =>
  String(Object(error).message ?? error)
    .trim()
    .split("\n")
    .at(-1);

/** @param {unknown} error */
const crash = (error) => send({ crash: lastLine(error) });

/** @type {Promise<MessagePort>} The sandbox has no network. The page fetches for it, until it is ready. */
const courier = new Promise((resolve) => {
  if (SANDBOXED) self.onmessage = ({ ports }) => resolve(ports[0]);
});

/** @param {string} address On the CDN, or from the site's root. @returns {Promise<Response | null>} */
async function request(address) {
  if (!SANDBOXED) {
    // The page's own files come first.
    return plainFetch(new URL(address, new URL("../../../", import.meta.url)), { priority: "low" }).catch(() => null);
  }
  const { port1, port2 } = new MessageChannel();
  (await courier).postMessage(address, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data && new Response(data.body, { status: data.status }));
  });
}

let received = 0;

/** @param {string} address */
async function download(address) {
  const response = await request(address);
  if (!response?.ok) {
    const fault = response ? `gave HTTP ${response.status}` : "is out of reach";
    throw new Error(`${address.replace(CDN, "").replace(VENDOR, "")} ${fault}`, { cause: response?.status });
  }
  /** @param {Uint8Array} chunk */
  const write = (chunk) => {
    received += chunk.length;
    send({
      progress: { label: "Getting the solver ready", fraction: Math.min(1, received / DOWNLOAD_BYTES) },
    });
  };
  // A download that breaks off is reported by whoever reads the original.
  response
    .clone()
    .body?.pipeTo(new WritableStream({ write }))
    .catch(() => {});
  return response;
}

/** Imported from its text, since many hosts do not know that .mjs is JavaScript. @param {string} address */
async function downloadScript(address) {
  const source = `${await (await download(address)).text()}\n//# sourceURL=${address}`;
  // WebKit does not let an opaque origin read a blob, even its own.
  if (SANDBOXED) return import(`data:text/javascript,${encodeURIComponent(source)}`);
  return import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
}

/** @param {string} name @returns {Promise<Entry[]>} The files of a pack, as precompile.py writes it. */
async function downloadPack(name) {
  const { body } = await download(`${VENDOR}packs/${name}/modules.bin`);
  const bytes = new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  return Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)))).map(([path, length]) => {
    end += length;
    return [path, bytes.subarray(end - length, end)];
  });
}

/** @param {Required<Listing>} listing @param {string[]} names @returns {Promise<Entry[]>} */
async function downloadGroups({ runtime, groups }, names) {
  const packs = names.filter((name) => runtime.packs?.[name]).map(downloadPack);
  const sources = names
    .flatMap((name) => Object.entries(groups[name] ?? {}))
    .map(async ([file, source]) => {
      source ??= await (await download(`py/mazesolver/${file}`)).text();
      return /** @type {Entry} */ ([`/app/mazesolver/${file}`, source]);
    });
  return (await Promise.all([...packs, Promise.all(sources)])).flat();
}

/** @param {import("pyodide").PyodideAPI["FS"]} FS @param {Entry[]} files */
function install(FS, files) {
  for (const folder of new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))))) FS.mkdirTree(folder);
  for (const [path, content] of files) FS.writeFile(path, content, { canOwn: true });
}

/** @returns {Promise<Required<Listing>>} */
async function downloadListing() {
  /** @type {Listing} */
  const listing = await (await download("static/app/modules.json")).json();
  // Only a file that is not there means that set-up has not run. Any other failure is worth a retry.
  listing.runtime ??= await download(`${VENDOR}runtime.json`).then(
    (response) => response.json(),
    (error) => (error.cause === 404 ? {} : Promise.reject(error)),
  );
  return /** @type {Required<Listing>} */ (listing);
}

/** @param {Runtime} runtime @param {Promise<Entry[]>} files */
async function loadPython({ version, packs }, files) {
  const from = version ? VENDOR : CDN;
  const headers = { "Content-Type": "application/wasm" };
  /** @type {Record<string, Promise<Response>>} What loadPyodide will ask for, begun at once. */
  const parts = {
    "pyodide.asm.wasm": download(`${from}pyodide.asm.wasm`).then((response) =>
      response.headers.get("Content-Type") === headers["Content-Type"]
        ? response
        : new Response(response.body, { headers }),
    ),
    "pyodide-lock.json": download(`${from}pyodide-lock.json`),
    "python_stdlib.zip": packs ? Promise.resolve(new Response()) : download(`${from}python_stdlib.zip`),
  };
  /** @type {[typeof import("pyodide"), {default: any}, ...unknown[]]} */
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    downloadScript(`${from}pyodide.mjs`),
    downloadScript(`${from}pyodide.asm.mjs`),
    ...Object.values(parts),
  ]);
  self.fetch = (address) => parts[String(address).slice(CDN.length)];
  // loadPyodide hangs when its WebAssembly fails.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...args) => {
    const instance = instantiate(...args);
    instance.catch(crash);
    return instance;
  };
  const pyodide = await loadPyodide({
    indexURL: CDN, // Never fetched from: `parts` answers.
    createPyodideModule,
    jsglobals: {},
    env: { PYTHONPATH: "/library:/app" },
    fsInit: async (FS) => install(FS, await files),
    ...(SANDBOXED && { stdout() {}, stderr() {} }), // The console's work falls on the page's thread.
  });
  self.fetch = plainFetch;
  return pyodide;
}

async function start() {
  const pixels = SANDBOXED ? undefined : import("./pixels.js");
  const listing = await downloadListing();
  /** @type {Map<string, string>} The group of each module that can be downloaded later. */
  const groupOf = new Map([
    ...Object.keys(listing.groups).map((group) => /** @type {const} */ ([`mazesolver.${group}`, group])),
    ...Object.entries(listing.runtime.packs ?? {}).flatMap(([group, modules]) =>
      modules.map((module) => /** @type {const} */ ([module, group])),
    ),
  ]);
  const loaded = new Set(SANDBOXED ? groupOf.values() : ["core"]);
  const files = downloadGroups(listing, [...loaded]);
  const [pyodide, reader] = await Promise.all([loadPython(listing.runtime, files), pixels, files]);

  /** @type {string | undefined} */
  let lacking;
  const sys = pyodide.pyimport("sys");
  sys.meta_path.append({
    /** @param {string} module */
    find_spec(module) {
      const group = groupOf.get(module);
      if (!group || loaded.has(group)) return;
      lacking ??= group;
      throw new Error(`${module} is not downloaded`); // Not an ImportError, which the importer might work around.
    },
  });

  /**
   * Python keeps no state between calls, so one that imports what is not here yet just runs again once it is.
   * @template T @param {() => T} task @returns {Promise<T>} A download that failed is an error with a `group`.
   */
  async function withModules(task) {
    lacking = undefined;
    try {
      const result = task();
      if (!lacking) return result;
    } catch (error) {
      if (!lacking) throw error;
    }
    const group = lacking;
    received = 0;
    const files = await downloadGroups(listing, [group]).catch((error) => {
      throw Object.assign(error, { group });
    });
    install(pyodide.FS, files);
    loaded.add(group);
    sys.path_importer_cache.clear(); // invalidate_caches would itself import more of the library.
    return withModules(task);
  }

  const bridge = await withModules(() => pyodide.pyimport("mazesolver.bridge"));
  Object.assign(pyodide.pyimport("mazesolver.progress"), {
    listener: (/** @type {string} */ label, /** @type {number} */ fraction) => send({ progress: { label, fraction } }),
    printer: (/** @type {string} */ printed) => send({ printed }),
  });

  /** @param {string} name @param {object} args */
  async function call(name, args) {
    /** @type {ArrayBufferView[]} */
    const arrays = [];
    const json = JSON.stringify(args, (_, value) => {
      const array = value instanceof ImageBitmap ? reader?.pixelsOf(value) : value;
      return ArrayBuffer.isView(array) ? { $buffer: arrays.push(array) - 1 } : value;
    });
    /** @type {[string, Uint8Array<ArrayBuffer>[]]} */
    const [reply, results] = await withModules(() => {
      const proxy = bridge.call(name, json, arrays);
      const copy = proxy.toJs();
      proxy.destroy();
      return copy;
    });
    const transfer = results.map((array) => array.buffer);
    send(
      JSON.parse(reply, (_, value) => results[value?.$buffer] ?? value),
      { transfer },
    );
  }

  self.onmessage = ({ data: { name, args } }) =>
    call(name, args).catch((error) => {
      if (!error?.group) return crash(error);
      send({ error: { message: `This needs a download, but ${lastLine(error)}. Try again.` } });
    });
  send({});
}

start().catch(crash);
