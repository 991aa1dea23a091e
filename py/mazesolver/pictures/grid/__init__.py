"""Pictures of square grids, which become ordinary mazes."""
