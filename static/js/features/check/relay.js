// A worker between the page and the worker that runs a user's code. That code can post anything, at any rate, and
// it all lands on this thread. The page gets a few well-formed messages a second, and one reply to each call.

const PERIOD_MS = 50;
const MAX_PRINTED = 200_000; // Characters a call. Python stops an honest run sooner.
const MAX_MESSAGE = 2000;

/** @param {unknown} value */
const textOf = (value) => (typeof value === "string" ? value.slice(0, MAX_MESSAGE) : "");
/** @param {unknown} value */
const numberOf = (value) => (Number.isFinite(value) ? value : null);

self.onmessage = ({ data: script, ports: [page, courier] }) => {
  const python = new Worker(script, { type: "module" });
  let replyDue = true; // The first reply says that Python is ready.
  let room = 0;
  let printed = "";
  /** @type {object | undefined} */
  let progress;

  function flush() {
    if (printed) page.postMessage({ printed });
    if (progress) page.postMessage({ progress });
    [printed, progress] = ["", undefined];
  }

  /** @param {object} message */
  function reply(message) {
    flush();
    replyDue = false;
    page.postMessage(message);
  }

  python.onmessage = ({ data }) => {
    if (!replyDue || typeof data !== "object" || !data) return;
    if ("printed" in data) {
      const kept = typeof data.printed === "string" ? data.printed.slice(0, room) : "";
      printed += kept;
      room -= kept.length;
    } else if ("progress" in data) {
      progress = { label: textOf(data.progress?.label), fraction: numberOf(data.progress?.fraction) ?? 0 };
    } else if ("crash" in data) reply({ crash: textOf(data.crash) });
    else if (data.error) {
      const { message, line, column } = data.error;
      reply({ error: { message: textOf(message), line: numberOf(line), column: numberOf(column) } });
    } else reply({ value: data.value });
  };
  python.onerror = (event) => {
    event.preventDefault();
    if (replyDue) reply({ crash: textOf(event.message) || "its worker could not start" });
  };
  page.onmessage = ({ data }) => {
    [replyDue, room] = [true, MAX_PRINTED];
    python.postMessage(data);
  };
  python.postMessage(null, [courier]);
  setInterval(flush, PERIOD_MS);
};
