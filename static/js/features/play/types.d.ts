interface Game {
  trail: number[];
  ms: number;
  isOver?: boolean;
}

interface Doc {
  /** Whether it opens on the Play tab. */
  isPuzzle?: boolean;
}
