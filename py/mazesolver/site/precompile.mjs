// Runs precompile.py inside Pyodide, since bytecode must come from the Python that will load it.
// Usage: node precompile.mjs VENDOR_FOLDER PACKAGE_FOLDER
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [vendor, source] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(vendor, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ indexURL: vendor });
pyodide.mountNodeFS("/vendor", vendor);
pyodide.mountNodeFS("/app/mazesolver", source);
pyodide.runPython(pyodide.FS.readFile("/app/mazesolver/site/precompile.py", { encoding: "utf8" }));
