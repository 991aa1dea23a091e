// The JavaScript libraries, each from the bytes of a file to its paths. Bundled into a worker by the benchmark.
// The parsers are as quick as the libraries' input allows, so that the comparison is with their search.
import EasyStar from "easystarjs";
import PF from "pathfinding";

const headerOf = (bytes, lines) => new TextDecoder().decode(bytes.subarray(0, 80)).split("\n").slice(0, lines);

/** 1 for each wall, from the rows that follow the header. */
function matrixOf(bytes, header, width, height, floor) {
  const matrix = [];
  for (let y = 0, at = header.join("\n").length + 1; y < height; y++, at = bytes.indexOf(10, at) + 1) {
    const row = new Array(width);
    for (let x = 0; x < width; x++) row[x] = bytes[at++] === floor ? 0 : 1;
    matrix.push(row);
  }
  return matrix;
}

const pathfinding = (Finder, options) => (matrix, ends) => new Finder(options).findPath(...ends, new PF.Grid(matrix));
const octile = { diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile };

const PEERS = {
  "PathFinding.js BFS": pathfinding(PF.BreadthFirstFinder),
  "PathFinding.js two-way BFS": pathfinding(PF.BiBreadthFirstFinder),
  "PathFinding.js A*": pathfinding(PF.AStarFinder),
  "PathFinding.js octile A*": pathfinding(PF.AStarFinder, octile),
  "PathFinding.js JPS": pathfinding(PF.JumpPointFinder, octile),
  "EasyStar.js"(matrix, ends, tiles = [0]) {
    const easystar = new EasyStar.js();
    let path = [];
    easystar.setGrid(matrix);
    easystar.setAcceptableTiles(tiles);
    for (const tile of tiles) easystar.setTileCost(tile, tile || 1);
    easystar.enableSync();
    easystar.findPath(...ends, (found) => {
      path = found ?? [];
    });
    easystar.calculate();
    return path;
  },
};

const TASKS = {
  moves(peer, bytes) {
    const header = headerOf(bytes, 3);
    const [[width, height], [y, x], [goalY, goalX]] = header.map((line) => line.split(" ").map(Number));
    const { length } = peer(matrixOf(bytes, header, width, height, 32), [x, y, goalX, goalY]);
    return [length ? length - 1 : null];
  },
  costs(peer, bytes) {
    const matrix = [];
    for (let at = 0, row = []; at < bytes.length; at += 2) {
      row.push(bytes[at] - 48);
      if (bytes[at + 1] === 10) matrix.push(row.splice(0));
    }
    const path = peer(matrix, [0, 0, matrix[0].length - 1, matrix.length - 1], [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    return [path.length ? path.slice(1).reduce((sum, { x, y }) => sum + matrix[y][x], 0) : null];
  },
  scenarios(peer, bytes, routes) {
    const header = headerOf(bytes, 4);
    const [height, width] = header.slice(1, 3).map((line) => Number(line.split(" ")[1]));
    const matrix = matrixOf(bytes, header, width, height, 46);
    return routes.map((ends) => PF.Util.pathLength(peer(matrix, ends)));
  },
};

self.onmessage = ({ data: { name, task, bytes, routes } }) => {
  const began = performance.now();
  const lengths = TASKS[task](PEERS[name], bytes, routes);
  postMessage({ ms: performance.now() - began, lengths });
};
