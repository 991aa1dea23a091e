// The gallery: what the page can do, each ready to use, and then the files in mazes/.
import { $, el } from "../../core/dom.js";
import { python } from "../../core/engine.js";
import { hasFeature, load } from "../../core/features.js";
import { openWhenReady, readExample } from "../../core/opening.js";
import { guarded } from "../../core/state.js";
import { showTab } from "../../core/tabs.js";
import { pictureOf, shaded } from "../../shared/thumbnails.js";

const PICTURE_SIDE = 280;
const PHOTO = new URL("../../../../mazes/photo.jpg", import.meta.url).href;

const FORGOTTEN_POP = `def solve(maze):
    """A depth-first search with a stack. It has a bug."""
    stack = [maze.start]
    visited = {maze.start}
    while stack and stack[-1] not in maze.goals:
        fresh = [c for c in maze.neighbours(stack[-1]) if c not in visited]
        if fresh:
            visited.add(fresh[0])
            stack.append(fresh[0])
    return stack or None
`;

/**
 * @typedef {object} Example
 * @property {string} name
 * @property {string} about
 * @property {() => Promise<NewDoc>} make
 * @property {string[]} [needs] Features.
 * @property {string} [tab] Without one, the tab stays.
 * @property {() => Promise<unknown>} [andThen] What to do once it is open.
 * @property {string} [image] Its picture, if that is not its maze.
 * @property {boolean} [hidesPath]
 */

/** @param {object} recipe @returns {Example["make"]} */
const generated = (recipe) => async () => ({ name: "", maze: await python.call("making.make", recipe), recipe });

/** @type {Example[]} */
const SHOWCASES = [
  {
    name: "A round maze",
    about: "Click a wall, and the path follows",
    needs: ["shapes"],
    make: generated({ shape: "round", rows: 9, seed: 11 }),
  },
  { name: "A word", about: "Make yours on the Make tab", make: generated({ mask: { word: "HI" }, rows: 22, seed: 3 }) },
  {
    name: "A swamp",
    about: "A* beside Dijkstra",
    needs: ["watch"],
    make: async () => ({ ...(await readExample("swamp.json")), choice: { solver: "astar" } }),
    andThen: async () => (await load("watch")).watchSearch({ solver: "dijkstra" }),
  },
  {
    name: "A photo",
    about: "A simulated snapshot of a printed maze",
    needs: ["photo"],
    image: PHOTO,
    make: () => readExample("photo.jpg"),
    andThen: async () => (await load("photo")).showPicture(true),
  },
  {
    name: "A puzzle",
    about: "Find the way yourself",
    needs: ["play", "shapes"],
    tab: "play",
    hidesPath: true,
    make: generated({ shape: "hex", rows: 11, cols: 10, difficulty: "medium", seed: 5 }),
  },
  {
    name: "A solver with a bug",
    about: "Run it, and watch it go wrong",
    needs: ["check"],
    tab: "check",
    hidesPath: true,
    make: () => readExample("maze3.txt"),
    andThen: async () =>
      (await load("check")).openExample("A solver with a bug", FORGOTTEN_POP, "Press Run, then Watch mine."),
  },
];

const FILES = {
  "welcome.txt": ["Welcome", "Thin walls, with a few loops"],
  "maze1.txt": ["Maze 1", "The course example"],
  "maze2.txt": ["Maze 2", "Right and down"],
  "maze3.txt": ["Maze 3", "A dead end and a loop"],
  "unsolvable.txt": ["Unsolvable", "Thin walls"],
  "blocks.txt": ["Blocks", "20 wide, 18 high"],
  "blocks-unsolvable.txt": ["Unsolvable blocks", "A sealed room"],
  "showpiece.txt": ["Showpiece", "110 by 160, with a word in its grain"],
};

/** It can be opened again, so it makes room as a file does. @param {Example} example */
async function open({ name, make, tab, andThen }) {
  $("library-dialog").close();
  const coming = Promise.all([make(), tab && showTab(tab)]);
  await openWhenReady(
    coming.then(([doc]) => ({ ...doc, name: doc.name || name, isFile: true, isPuzzle: tab === "play" })),
    name,
  );
  await andThen?.();
}

/** @param {Example} example */
async function pictureFor({ image, make, hidesPath }) {
  if (image) return el("img", { src: image, alt: "" });
  const maze = /** @type {Maze} */ ((await make()).maze);
  const answer = hidesPath ? undefined : await python.call("solving.solve", { maze });
  return pictureOf(maze, PICTURE_SIDE, { path: answer?.path, ...(maze.ground?.includes(0) && shaded(maze)) });
}

/** @param {Example} example @param {string} [value] */
function cardFor(example, value = "") {
  const holder = el("span", { className: "thumbnail" });
  pictureFor(example).then((picture) => holder.append(picture), console.warn); // Its words serve without it.
  const onclick = guarded(() => open(example));
  return el(
    "li",
    {},
    el("button", { type: "button", value, onclick }, holder, example.name, el("small", {}, example.about)),
  );
}

export function showExamples() {
  if ($("showcases").hasChildNodes()) return;
  const offered = SHOWCASES.filter(({ needs = [] }) => needs.every(hasFeature));
  $("showcases").append(...offered.map((example) => cardFor({ tab: "solve", ...example })));
  for (const [file, [name, about]] of Object.entries(FILES)) {
    $("example-list").append(cardFor({ name, about, make: () => readExample(file) }, file));
  }
}
