// Our `read` and `solve` in a worker of their own, timed from the same bytes as the peers.
async function load(modules) {
  const { loadPyodide } = await import("/static/vendor/pyodide.mjs");
  const pyodide = await loadPyodide({ env: { PYTHONPATH: "/app" } });
  for (const name of modules) {
    const path = `/app/mazesolver/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, await (await fetch(`/py/mazesolver/${name}`)).text());
  }
  pyodide.pyimport("importlib").invalidate_caches();
  return pyodide.runPython(await (await fetch("/bench/ours.py")).text());
}

let lengthsOf;

self.onunhandledrejection = ({ reason }) => reportError(reason);
self.onmessage = async ({ data: { modules, task, bytes, routes } }) => {
  lengthsOf ??= await load(modules);
  const began = performance.now();
  const lengths = JSON.parse(lengthsOf(task, bytes, JSON.stringify(routes)));
  postMessage({ ms: performance.now() - began, lengths });
};
