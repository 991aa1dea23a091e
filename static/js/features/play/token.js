// The player's token, which glides from cell to cell, takes the view along, and celebrates at the goal.
import { notify } from "../../core/state.js";
import { between, distance } from "../../core/view/board.js";
import { camera } from "../../core/view/stage.js";

const CELLS_A_SECOND = 11;
const [CONFETTI_SECONDS, CONFETTI_PIECES] = [1.4, 60];

const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Token {
  point = { x: 0, y: 0 };
  /** @type {Point[] | undefined} In the board's units. */
  confetti;
  /** @type {Point[]} */
  #ahead = [];
  #cheer = 0;
  #frame = 0;

  /** How many moves it has still to show. */
  get lag() {
    return this.#ahead.length;
  }

  /** @param {Point} point */
  place(point) {
    [this.#ahead, this.#cheer, this.confetti] = [[], 0, undefined];
    this.#moveTo(point);
  }

  /** @param {Point} point @param {boolean} isGoal */
  go(point, isGoal) {
    if (isCalm()) return this.place(point);
    this.#ahead.push(point);
    this.#cheer = isGoal ? CONFETTI_SECONDS : 0;
    if (!this.#frame) this.#animate(performance.now());
  }

  /** @param {Point} point */
  #moveTo(point) {
    this.point = point;
    camera.reveal(point, Math.min(camera.width, camera.height) / 3);
    notify();
  }

  /** @param {number} last */
  #animate(last) {
    this.#frame = requestAnimationFrame((now) => {
      const seconds = Math.max(0, now - last) / 1000;
      if (this.lag) this.#glide(seconds * CELLS_A_SECOND * Math.max(1, this.lag / 2));
      else this.#celebrate(seconds);
      this.#frame = 0;
      if (this.lag || this.#cheer) this.#animate(now);
    });
  }

  /** @param {number} reach */
  #glide(reach) {
    let { point } = this;
    while (this.lag && distance(point, this.#ahead[0]) <= reach) {
      reach -= distance(point, this.#ahead[0]);
      [point] = this.#ahead.splice(0, 1);
    }
    this.#moveTo(this.lag ? between(point, this.#ahead[0], reach / distance(point, this.#ahead[0])) : point);
  }

  /** @param {number} seconds */
  #celebrate(seconds) {
    this.#cheer = Math.max(0, this.#cheer - seconds);
    const [time, unit] = [CONFETTI_SECONDS - this.#cheer, 300 / camera.scale];
    this.confetti = Array.from({ length: this.#cheer ? CONFETTI_PIECES : 0 }, (_, piece) => {
      const [angle, flown] = [piece * 2.4, unit * (0.3 + ((piece * 0.618) % 1)) * (1 - Math.exp(-2.5 * time))];
      return {
        x: this.point.x + flown * Math.cos(angle),
        y: this.point.y + flown * Math.sin(angle) + 0.4 * unit * time ** 2,
      };
    });
    notify();
  }
}
