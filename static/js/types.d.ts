// The shapes that cross between modules, and to and from Python (see py/mazesolver/api.py).

/** A byte a cell. Blocks: 1 is solid. Thin walls: 1 is the wall on the right and 2 the wall below. */
interface Maze {
  rows: number;
  cols: number;
  style: "walls" | "blocks";
  cells: Uint8Array<ArrayBuffer>;
  start: number | null;
  goals: number[];
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Point {
  x: number;
  y: number;
}

interface Picture {
  file: Blob;
  /** Where the whole picture lies, measured in cells. */
  bounds: Box;
  /** Set when the picture is solved on its pixels; only Python knows what it means. */
  terrain: Uint8Array | null;
  invert: boolean;
  threshold: number;
  findGrid: boolean;
}

interface ReadOptions {
  format?: string | null;
  swap?: boolean;
  invert?: boolean;
}

interface Doc {
  /** Its key among the autosaves. */
  id: string;
  name: string;
  maze: Maze;
  summary?: string;
  notes?: string[];
  edited?: boolean;
  /** The text it was read from, while that still describes it. */
  source?: { file: Blob; options: ReadOptions; alternatives: Record<string, string> };
  picture?: Picture;
}

interface Answer {
  headline: string;
  solved: boolean;
  gaveUp: boolean;
  moves: number | null;
  turns: number | null;
  visited: number;
  seconds: number;
  path: Uint32Array;
  tried?: Uint8Array | null;
  notes?: string[];
}

interface Steps {
  events: { sentence: string; state: string | null; effect: string | null }[];
  cells: Uint32Array;
  kinds: Uint8Array;
  origins: Uint32Array;
  entered: Uint32Array;
  left: Uint32Array;
  scores: Uint32Array;
}

type Recording = Answer & { steps: Steps };

interface Verdict {
  status: "right" | "wrong" | "unreadable";
  message: string;
  notes: string[];
  marks: number[];
  path: number[];
}

interface SolverInfo {
  label: string;
  guarantee: string;
  structure: string;
  order: string | null;
  score: string;
}

interface Catalogue {
  solvers: Record<string, SolverInfo>;
  formats: Record<string, { label: string; extension: string; writable: boolean }>;
  generators: Record<string, { label: string; look: string }>;
  surveyLimit: number;
}

/** A thin wall as the two cells it parts; a cell or a block as itself twice. */
type Spot = [number, number];

/** All that one canvas shows. */
interface Scene {
  maze: Maze;
  path?: ArrayLike<number>;
  /** The path is from before the latest edit. */
  stale?: boolean;
  /** A cell's index in STATES. */
  states?: Uint8Array;
  /** Cells to shade as one of the STATES, where there is no playback. */
  shade?: { mask: Uint8Array; state: number };
  heat?: Uint8Array;
  current?: number;
  faults?: Spot[];
  hover?: Spot | null;
  cursor?: number | null;
  backdrop?: { image: ImageBitmap; bounds: Box; walls: boolean };
}

/** A camera in device pixels: cell (0, 0) has its corner at (x, y). */
interface View extends Box {
  scale: number;
  ratio: number;
}

type Palette = Record<string, string>;

declare const RELEASE: { name: string; files: Record<string, string> };
