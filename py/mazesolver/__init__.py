"""Open, solve, generate and check mazes."""
