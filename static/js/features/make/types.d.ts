/** The arguments of `making.make`. */
interface Recipe extends Partial<Record<"rows" | "cols" | "seed" | "loops", number>> {
  shape?: string;
  style?: string;
  algorithm?: string;
  ends?: string;
  unsolvable?: boolean;
  difficulty?: string | null;
  mask?: string | object | null;
  inside?: Maze;
}

interface Doc {
  recipe?: Recipe;
}

interface Features {
  make: typeof import("./index.js");
}
