// Runs precompile.py inside Pyodide, since bytecode must come from the Python that will load it.
// Usage: node precompile.mjs VENDOR_FOLDER PACKAGE_FOLDER < GROUPS_AS_JSON
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [vendor, source] = process.argv.slice(2);
const groups = await json(process.stdin);
const { loadPyodide } = await import(pathToFileURL(join(vendor, "pyodide.mjs")).href);
const env = { PYTHONNODEBUGRANGES: "1" }; // Bytecode is smaller without a column for every instruction.
const pyodide = await loadPyodide({ indexURL: vendor, env, stdout: console.error });
pyodide.mountNodeFS("/vendor", vendor);
pyodide.mountNodeFS("/app/mazesolver", source);
pyodide.runPython(pyodide.FS.readFile("/app/mazesolver/site/precompile.py", { encoding: "utf8" }));
console.log(pyodide.globals.get("main")(pyodide.toPy(groups)));
