interface Game {
  trail: number[];
  ms: number;
  isOver?: boolean;
}

interface Doc {
  /** Whether it was made or shared to be played. */
  isPuzzle?: boolean;
}
