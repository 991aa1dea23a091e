// The limits of mazesolver.maze, repeated so that an oversized input is refused before it is even read.
export const MAX_CELLS = 50_000_000;
export const MAX_BYTES = 128_000_000;
