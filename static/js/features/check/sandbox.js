// Where a user's own code runs: out of reach of the site's storage, its caches and the network.
//
//   sandbox.html       has a policy that allows no request, which all below inherit. It is of our origin, because
//                      the offline cache serves no other.
//   a sandboxed frame  has an opaque origin.
//   relay.js           lets through only well-formed messages, and few of them.
//   worker.js          runs Python, from files that this page hands it before any of the user's code has run.

/** @typedef {import("../../core/engine.js").Remote} Remote */

const ROOT = new URL("../../../../", import.meta.url);

const LAUNCHER = `<script>
  onmessage = ({ data: [relay, worker], ports }) => {
    onmessage = null;
    window.relay = new Worker(relay, { type: "module" });
    window.relay.postMessage(worker, ports);
  };
</script>`;

/** @param {string} name */
async function inlined(name) {
  const response = await fetch(new URL(name, import.meta.url)).catch(() => null);
  if (!response?.ok) throw new Error(`${name} is out of reach`);
  return `data:text/javascript;charset=utf-8,${encodeURIComponent(await response.text())}`;
}

/** @param {HTMLIFrameElement} frame @param {HTMLElement} parent */
const load = (frame, parent) =>
  new Promise((resolve) => {
    frame.onload = resolve;
    parent.append(frame);
  });

/** @param {HTMLIFrameElement} outer @param {MessagePort[]} ports */
async function launch(outer, ports) {
  const [relay, worker] = await Promise.all([
    inlined("relay.js"),
    inlined("../../core/worker.js"),
    load(outer, document.body),
  ]);
  // A host's error page would have no policy.
  const body = outer.contentDocument?.getElementById("sandbox");
  if (!body) throw new Error("sandbox.html is out of reach, or its host forbids frames");
  const inner = body.ownerDocument.createElement("iframe");
  inner.setAttribute("sandbox", "allow-scripts");
  inner.srcdoc = LAUNCHER;
  await load(inner, body);
  inner.contentWindow?.postMessage([relay, worker], "*", ports);
}

/** @param {MessageEvent<string>} event */
async function deliver({ data: address, ports: [asker] }) {
  try {
    const response = await fetch(new URL(address, ROOT));
    const body = await response.arrayBuffer();
    asker.postMessage({ status: response.status, body }, [body]);
  } catch {
    asker.postMessage(null);
  }
}

/** Speaks worker.js's protocol. The `value` of a reply is whatever the code chose to send. @returns {Remote} */
export function spawnSandbox() {
  const [calls, courier] = [new MessageChannel(), new MessageChannel()];
  const outer = document.createElement("iframe");
  Object.assign(outer, { src: new URL("static/app/sandbox.html", ROOT).href, hidden: true });

  const remote = {
    /** @type {((event: MessageEvent) => void) | null} */
    onmessage: null,
    onerror: null,
    /** @param {unknown} message */
    postMessage(message) {
      courier.port1.close(); // Before the user's code can ask for anything.
      calls.port1.postMessage(message);
    },
    terminate() {
      remote.onmessage = null;
      calls.port1.close();
      courier.port1.close();
      outer.remove(); // Its workers end with it.
    },
  };
  calls.port1.onmessage = (event) => remote.onmessage?.(event);
  courier.port1.onmessage = deliver;
  launch(outer, [calls.port2, courier.port2]).catch((error) =>
    remote.onmessage?.(new MessageEvent("message", { data: { crash: error.message } })),
  );
  return remote;
}
