// Draws the shapes other than the square, from a mesh that Python works out.
import { python } from "../../core/engine.js";
import { boards } from "../../core/view/board.js";
import { MeshBoard } from "./mesh.js";

/** @param {Doc} doc */
export async function prepare({ maze }) {
  if (boards.has(maze)) return;
  const { shape, rows, cols } = maze;
  const board = new MeshBoard(await python.call("making.mesh", { shape, rows, cols }));
  if (board.size !== maze.cells.length) throw new Error("This maze is damaged: its cells do not fit its shape.");
  boards.set(maze, board);
}
