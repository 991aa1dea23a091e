// Calls Python in a worker, one job at a time. Python keeps only caches between jobs, so any worker will do.
import { Cancelled, notify, set } from "./state.js";

const QUIET_MS = 250; // A job that is done sooner shows no progress bar.
const WORTH_RESTARTING_MS = 2500;
const STALLED_MS = 60_000;

/** @typedef {{name: string, args: object, signal?: AbortSignal, resolve: (value: any) => void, reject: (error: Error) => void}} Job */
/** @typedef {Pick<Worker, "postMessage" | "terminate" | "onmessage" | "onerror">} Remote */

/** The user pressed Stop. */
export class Stopped extends Cancelled {}

/** The interpreter died under a job. */
export class Crash extends Error {}

/** @type {Set<Engine>} */
export const engines = new Set();

export class Engine {
  /** @type {Remote | undefined} */
  #worker;
  /** @type {Job[]} */
  #queue = [];
  /** @type {Job | undefined} */
  #running;
  #startedAt = 0;
  #timer = 0;
  #spawn;
  #disposable;
  ready = false;
  /** Why Python could not load. */
  failure = "";
  /** @type {{label: string, fraction?: number, stop?: () => void} | null} */
  activity = null;
  /** @type {(text: string) => void} */
  onprint = () => {};
  /** Called as each job begins. */
  onbegin = () => {};

  /** @param {() => Remote} spawn @param {boolean} disposable Whether it runs a user's code, and so is never started again. */
  constructor(spawn, disposable) {
    this.#spawn = spawn;
    this.#disposable = disposable;
    engines.add(this);
    this.start();
  }

  /**
   * Runs a function of `mazesolver.api`.
   * @param {string} name
   * @param {object} [args]
   * @param {AbortSignal} [signal] For work in the background: it can be cancelled, and it yields to other work.
   * @returns {Promise<any>}
   */
  call(name, args = {}, signal = undefined) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (!engines.has(this)) throw new Cancelled();
      signal?.addEventListener("abort", () => {
        reject(signal.reason);
        this.#queue = this.#queue.filter((job) => job.signal !== signal);
        this.#makeWay();
      });
      this.#queue.push({ name, args, signal, resolve, reject });
      this.#makeWay();
      this.#next();
    });
  }

  /** Ends a long job that nobody wants any more. One in the background also yields to a direct request, and starts over. */
  #makeWay() {
    const job = this.#running;
    if (!job?.signal || this.#disposable || performance.now() - this.#startedAt < WORTH_RESTARTING_MS) return;
    if (!job.signal.aborted && this.#queue.every((waiting) => waiting.signal)) return;
    if (!job.signal.aborted) this.#queue.push(job);
    this.#running = undefined;
    this.stop(new Cancelled());
  }

  /** Ends the worker, and fails its job with `reason`. @param {Error} reason */
  stop(reason) {
    this.#end(reason);
    if (!this.#disposable) return this.start();
    for (const job of this.#queue.splice(0)) job.reject(reason);
    engines.delete(this);
  }

  start() {
    this.failure = "";
    try {
      this.#worker = this.#spawn();
    } catch (error) {
      return this.#crashed(String(error));
    }
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => this.#crashed(event.message || "its script is missing");
    this.#receive({ progress: { label: "", fraction: 0 } });
  }

  /** @param {Error} reason */
  #end(reason) {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#running?.reject(reason);
    this.#running = undefined;
    this.ready = false;
    this.#tell(null);
  }

  /** @param {Engine["activity"]} activity */
  #tell(activity) {
    clearTimeout(this.#timer);
    this.activity = activity;
    notify();
  }

  #next() {
    if (!this.ready || this.#running) return;
    this.#running = this.#queue.shift();
    if (!this.#running) return;
    const { name, args } = this.#running;
    this.#startedAt = performance.now();
    this.#timer = setTimeout(() => this.#showWork({ label: "Working" }), QUIET_MS);
    setTimeout(() => this.#makeWay(), WORTH_RESTARTING_MS + QUIET_MS);
    this.onbegin();
    this.#worker?.postMessage(
      { name, args },
      Object.values(args).filter((value) => value instanceof ImageBitmap),
    );
  }

  /** @param {{label: string, fraction?: number}} progress */
  #showWork(progress) {
    this.#tell({ ...progress, stop: () => this.stop(new Stopped()) });
  }

  /** @param {{progress?: {label: string, fraction: number}, printed?: string, crash?: string, value?: unknown, error?: {message: string}}} message */
  #receive({ progress, printed, crash, value, error }) {
    if (printed !== undefined) this.onprint(printed);
    else if (crash !== undefined) this.#crashed(crash);
    else if (progress && !this.ready) {
      this.#tell(progress);
      this.#timer = setTimeout(() => this.#crashed("the download has stalled"), STALLED_MS);
    } else if (progress) {
      if (performance.now() - this.#startedAt > QUIET_MS) this.#showWork(progress);
    } else {
      if (error) this.#running?.reject(Object.assign(new Error(), error));
      else this.#running?.resolve(value);
      this.#running = undefined;
      this.ready = true;
      this.#tell(null);
      setTimeout(() => this.#next()); // After the caller has had its chance to cancel what is waiting.
    }
  }

  /** @param {string} cause */
  #crashed(cause) {
    const failure = new Error(`Python could not load: ${cause}. Check your connection, then retry.`);
    if (this.ready)
      this.stop(new Crash(`Python crashed (${cause}). Your work is kept, and you can carry on.`, { cause }));
    else if (this.#disposable) this.stop(failure);
    else {
      this.#end(failure);
      this.failure = failure.message;
    }
  }
}

export const python = new Engine(() => new Worker(new URL("./worker.js", import.meta.url), { type: "module" }), false);

/** @type {Promise<Catalogue>} */
export const catalogue = Promise.all(
  ["solving", "files", "making"].map((feature) => python.call(`${feature}.catalogue`)),
).then((parts) => Object.assign({}, ...parts));
catalogue.then((tables) => set({ catalogue: tables }));
