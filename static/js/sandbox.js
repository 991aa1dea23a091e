// Where a user's own code runs.

/** @typedef {Pick<Worker, "postMessage" | "terminate" | "onmessage" | "onerror">} Remote */

/** A worker made from a blob is bound by the page's Content-Security-Policy. @returns {Remote} */
export function spawnSandbox() {
  const source = `import ${JSON.stringify(new URL("./worker.js", import.meta.url))};`;
  return new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
}
