// Calls Python in a worker, one job at a time. Python keeps nothing between jobs, so any worker will do.
import { Cancelled, Fatal, showError, showProgress, showStatus } from "./messages.js";
import { spawnSandbox } from "./sandbox.js";

const WORKER = new URL("./worker.js", import.meta.url);
const QUIET_MS = 250; // A job that is done sooner shows no progress bar.
const WORTH_RESTARTING_MS = 2500;
const STALLED_MS = 60_000;

/** @typedef {{name: string, args: object, lane?: string, cancelled?: boolean, resolve: (value: any) => void, reject: (error: Error) => void}} Job */

/** The user pressed Stop. */
export class Stopped extends Cancelled {}

export class Engine {
  /** @type {import("./sandbox.js").Remote | undefined} */
  #worker;
  #ready = false;
  /** @type {Job[]} */
  #queue = [];
  /** @type {Job | undefined} */
  #running;
  #startedAt = 0;
  #timer = 0;
  #disposable;
  /** @type {(text: string) => void} */
  onprint = () => {};
  /** Called as each job begins. */
  onbegin = () => {};

  /** @param {boolean} disposable Whether it runs a user's code, and so is never started again. */
  constructor(disposable) {
    this.#disposable = disposable;
    this.#start();
  }

  /**
   * Runs a function of `mazesolver.api`. A newer call in the same lane cancels an older one.
   * @param {string} name
   * @param {object} [args]
   * @param {string} [lane]
   * @returns {Promise<any>}
   */
  call(name, args = {}, lane = undefined) {
    if (lane) this.cancel(lane);
    return new Promise((resolve, reject) => {
      this.#queue.push({ name, args, lane, resolve, reject });
      this.#makeWay();
      this.#next();
    });
  }

  /** @param {string} lane */
  cancel(lane) {
    for (const job of [...this.#queue, this.#running]) {
      if (job?.lane === lane) Object.assign(job, { cancelled: true }).reject(new Cancelled());
    }
    this.#queue = this.#queue.filter((job) => !job.cancelled);
    this.#makeWay();
  }

  /** Ends a long job that nobody wants any more. One in a lane also yields to a direct request, and starts over. */
  #makeWay() {
    const job = this.#running;
    if (!job?.lane || performance.now() - this.#startedAt < WORTH_RESTARTING_MS) return;
    if (!job.cancelled && this.#queue.every((waiting) => waiting.lane)) return;
    if (!job.cancelled) this.#queue.push(job);
    this.#running = undefined;
    this.stop(new Cancelled());
  }

  /** Ends the worker, and fails its job with `reason`. @param {Error} reason */
  stop(reason) {
    this.#end(reason);
    if (!this.#disposable) return this.#start();
    for (const job of this.#queue.splice(0)) job.reject(reason);
  }

  #start() {
    this.#worker = this.#disposable ? spawnSandbox() : new Worker(WORKER, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => this.#receive({ crash: event.message || "its script is missing" });
    this.#receive({ progress: { label: "", fraction: 0 } });
  }

  /** @param {Error} reason */
  #end(reason) {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#running?.reject(reason);
    this.#running = undefined;
    this.#ready = false;
    this.#idle();
  }

  #idle() {
    clearTimeout(this.#timer);
    showProgress(this);
  }

  #next() {
    if (!this.#ready || this.#running) return;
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
    clearTimeout(this.#timer);
    showProgress(this, { ...progress, stop: () => this.stop(new Stopped()) });
  }

  /** @param {{progress?: {label: string, fraction: number}, printed?: string, crash?: string, value?: unknown, error?: {message: string}}} message */
  #receive({ progress, printed, crash, value, error }) {
    if (printed !== undefined) this.onprint(printed);
    else if (crash !== undefined) this.#crashed(crash);
    else if (progress && !this.#ready) {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#crashed("the download has stalled"), STALLED_MS);
      showProgress(this, progress);
    } else if (progress) {
      if (performance.now() - this.#startedAt > QUIET_MS) this.#showWork(progress);
    } else {
      if (error) this.#running?.reject(Object.assign(new Error(), error));
      else this.#running?.resolve(value);
      this.#running = undefined;
      this.#ready = true;
      this.#idle();
      setTimeout(() => this.#next()); // After the caller has had its chance to cancel what is waiting.
    }
  }

  /** @param {string} cause */
  #crashed(cause) {
    const failure = new Error(`Python could not load: ${cause}. Check your connection, then retry.`);
    if (this.#ready) this.stop(new Error(`Python crashed (${cause}). Your work is kept, and you can carry on.`));
    else if (this.#disposable) this.stop(failure);
    else {
      this.#end(failure);
      showStatus("Python is not running.");
      const retry = () => {
        showStatus("Loading Python…");
        this.#start();
      };
      showError(new Fatal(failure.message, "Retry", retry));
    }
  }
}

export const python = new Engine(false);

/** @type {Promise<Catalogue>} */
export const catalogue = Promise.all(
  ["solving", "files", "making"].map((feature) => python.call(`${feature}.catalogue`)),
).then((parts) => Object.assign({}, ...parts));
