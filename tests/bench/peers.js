// The JavaScript libraries, each from the bytes of a block file to a path. Bundled into a worker by the benchmark.
import EasyStar from "easystarjs";
import PF from "pathfinding";

/** As quick a parser as the libraries' input allows, so that the comparison is with their search. */
function parse(bytes) {
  const header = new TextDecoder().decode(bytes.subarray(0, 80)).split("\n").slice(0, 3);
  const [[width, height], [startY, startX], [goalY, goalX]] = header.map((line) => line.split(" ").map(Number));
  const matrix = [];
  for (let y = 0, at = header.join("\n").length + 1; y < height; y++, at++) {
    const row = new Array(width);
    for (let x = 0; x < width; x++) row[x] = bytes[at++] === 42 ? 1 : 0;
    matrix.push(row);
  }
  return { matrix, ends: [startX, startY, goalX, goalY] };
}

const pathfinding = (Finder) => (matrix, ends) => new Finder().findPath(...ends, new PF.Grid(matrix));

const PEERS = {
  "PathFinding.js BFS": pathfinding(PF.BreadthFirstFinder),
  "PathFinding.js two-way BFS": pathfinding(PF.BiBreadthFirstFinder),
  "PathFinding.js A*": pathfinding(PF.AStarFinder),
  "EasyStar.js"(matrix, ends) {
    const easystar = new EasyStar.js();
    let path = [];
    easystar.setGrid(matrix);
    easystar.setAcceptableTiles([0]);
    easystar.enableSync();
    easystar.findPath(...ends, (found) => {
      path = found ?? [];
    });
    easystar.calculate();
    return path;
  },
};

self.onmessage = ({ data: { name, bytes } }) => {
  const began = performance.now();
  const { matrix, ends } = parse(bytes);
  const { length } = PEERS[name](matrix, ends);
  postMessage({ ms: performance.now() - began, moves: length ? length - 1 : null });
};
