// Points are in a picture's own pixels.

type ColourRole = "wall" | "floor" | "start" | "goal";
type ColourLegend = Record<string, ColourRole>;

/** All that the user has said of a picture, as `pictures.scan` takes it. */
interface Corrections extends Partial<Record<"corners" | "walls" | "floors" | "goals", Pair[]>> {
  start?: Pair | null;
  strokes?: { wall: boolean; points: Pair[]; radius?: number }[];
  legend?: ColourLegend | null;
  /** By what each question was about. */
  answers?: Record<string, string>;
  invert?: boolean | null;
  threshold?: number;
  find_grid?: boolean;
}

/** A picture, and what `pictures.scan` made of it. */
interface Picture {
  file: Blob;
  size: number[];
  corrections: Corrections;
  status: "refused" | "needs start" | "needs goal" | "unsure" | "solved" | "no solution";
  headline: string;
  /** Without a grid, the maze is the picture's pixels, and only `route` solves it. */
  grid: boolean;
  /** A grid before any edit. */
  asRead?: Maze;
  corners: Pair[];
  start?: Pair | null;
  goals: Pair[];
  /** An x and a y for each turn. */
  route: number[];
  question: {
    text: string;
    points: Pair[];
    /** What an earlier release stored in place of `points`. */
    point?: Pair | null;
    radius: number;
    choices: { label: string; corrections: Corrections }[];
  } | null;
  legend?: { colour: string; role: ColourRole }[];
  /** From the maze to the picture, and back. */
  homography?: number[];
  inverse?: number[];
  /** Its usual width, in pixels. */
  corridor?: number;
  invert?: boolean;
}

interface PhotoScene extends Pick<Picture, "start" | "goals">, Pick<Corrections, "corners" | "strokes"> {
  picture: Picture;
  maze: Maze;
  image?: ImageBitmap;
  route: Pair[];
  isUnsure: boolean;
  ring: Picture["question"];
  showsWalls?: boolean;
  /** A byte a cell: ink that is too faint to be sure of. */
  faint?: Maze["cells"];
  /** Which corner has focus. */
  corner?: number;
  /** The place to magnify. */
  lens?: Pair;
}

interface Doc {
  picture?: Picture;
}

interface Features {
  photo: typeof import("./index.js");
}
