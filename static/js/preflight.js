// Says why the page cannot run. A classic script, because it must work where the modules do not.
(() => {
  const BROWSERS = "Safari 16.4, Firefox 114, Chrome 112 or newer";

  /** Nothing else on the page is true any more, so the reason takes its place. @param {string} reason */
  function stop(reason) {
    for (const part of document.body.children) part.setAttribute("hidden", "");
    const message = Object.assign(document.createElement("p"), { className: "stopper", textContent: reason });
    message.setAttribute("role", "alert");
    document.body.prepend(message);
  }

  /** @param {Error} error */
  function explain(error) {
    const requests = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("resource"));
    // compat: without responseStatus the message only lacks the file's name.
    const failed = requests.find((request) => request.name.endsWith(".js") && request.responseStatus >= 400);
    if (failed) stop(`Maze Solver could not start, because the site did not send ${failed.name}. Reload to try again.`);
    else stop(`Maze Solver could not start (${error.message}). Reload to try again. It needs ${BROWSERS}.`);
  }

  function check() {
    const script = /** @type {HTMLScriptElement} */ (document.querySelector("script[type=module]"));
    if (location.protocol === "file:")
      stop("This page needs a web server. In its folder, run: python serve.py (on a Mac, python3)");
    else if (!window.DecompressionStream) stop(`This browser is too old for Maze Solver, which needs ${BROWSERS}.`);
    else if (!window.WebAssembly) {
      stop("Maze Solver needs WebAssembly, which is switched off here, as in Lockdown Mode. Allow it, then reload.");
    } else import(script.src).catch(explain); // A module runs only once, so this just reports how that went.
  }

  addEventListener("DOMContentLoaded", check);
})();
