// The shapes that cross between modules, and to and from Python (see py/mazesolver/api/).

/** As in py/mazesolver/maze.py. */
interface Maze {
  rows: number;
  cols: number;
  style: "walls" | "blocks";
  cells: Uint8Array<ArrayBuffer>;
  start: number | null;
  goals: number[];
  shape: string;
  /** 0 for a cell that is no part of the maze, and else the cost of entering it. */
  ground: Uint8Array<ArrayBuffer> | null;
  diagonal: boolean;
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

/** An x and a y. */
type Pair = [number, number];

interface ReadOptions {
  format?: string | null;
  swap?: boolean | null;
  from_one?: boolean | null;
  invert?: boolean;
  legend?: Record<string, string | number>;
  lines?: string | null;
  columns?: string | null;
}

/** The text that a maze was read from, and how. */
interface Source {
  file: Blob;
  format: string;
  options: ReadOptions;
  /** Whether a maze can be written in its dialect. */
  writable?: boolean;
  /** Which symbols gave the ends, as the summary has it. */
  direction?: string;
  /** While there is one, the maze is provisional and gets no answer. */
  question?: string;
  doubtful?: Uint8Array | null;
}

interface Fault {
  message: string;
  line?: number;
  column?: number;
}

/** All that a user opens, types or makes. A feature adds its own fields in its types.d.ts. */
interface Doc {
  id: string;
  name: string;
  kind: "maze" | "unread" | "code";
  /** For the other kinds, a stand-in. */
  maze: Maze;
  summary?: string;
  notes?: string[];
  source?: Source;
  /** Whether the user has worked on it. */
  edited?: boolean;
  /** Whether the maze differs from the file or the link that it came from. */
  changed?: boolean;
  /** Whether it came from a file, which the user can open again. */
  isFile?: boolean;
  isWelcome?: boolean;
  /** Whether the maze only stands for a picture's pixels, so that no solver applies. */
  isGridless?: boolean;
  /** The fragment that it was shared in, and the solver's settings that came with it. */
  link?: string;
  choice?: Record<string, string>;
  /** Its place in a list of files. */
  member?: { list: string; place: number };
  /** An edit ends it. */
  game?: Game;

  /** An unread document has a file, or the text as the user has left it; how to read it; and why that failed. */
  file?: Blob;
  text?: string;
  options?: ReadOptions;
  fault?: Fault;

  /** A document of code. */
  files?: { name: string; text: string }[];

  /** The rest are not saved. This says which version is in storage, and is shared by all that have its id. */
  stored?: { savedAt?: number; doc?: object };
  answer?: Answer;
}

interface Game {
  moves: number;
}

type NewDoc = Partial<Doc> & Pick<Doc, "name">;

interface Saved extends Omit<Doc, "maze" | "stored" | "answer"> {
  maze?: Maze;
  version: number;
  savedAt: number;
  deletedAt?: number;
  /** Whether it may make room for newer documents. */
  isSpare?: boolean;
}

interface FeatureButton {
  id: string;
  label: string;
  /** A selector. */
  into: string;
  /** For a screen reader, where the label will not do. */
  name?: string;
  key?: string;
  isPrimary?: boolean;
  isEnabled?(): boolean;
}

/** What a feature adds, and when it is loaded. */
interface FeatureRow {
  tab?: string;
  buttons?: FeatureButton[];
  /** Whether to offer it these files, by `take`. */
  takes?(files: File[]): unknown;
  /** How its own files begin. It is offered any files that have one of those among them. */
  head?: RegExp;
  /** Whether to let it try this file, by `read`. */
  reads?(file: Blob): unknown;
  /** The fragments that it opens, by `openAddress`. */
  address?: RegExp;
  /** Whether a document has to wait for it, and for its `prepare`. */
  isNeededBy?(doc: Doc): unknown;
  /** Whether to load it now, with nothing waiting for it. */
  isWanted?(): unknown;
}

/** What the core calls in a feature's script. */
interface Feature {
  /** By the id of the button. */
  actions?: Record<string, () => unknown>;
  /** Its mode, while that applies. */
  mode?(): Mode | undefined;
  /** Why the maze's answer must not be shown, if there is a reason. */
  obstacle?(): Status | undefined;
  /** Whether its tab stays in use while the file has a question. */
  worksWhileAsking?(): boolean;
  take?(files: File[], passOn: (rest: File[]) => Promise<void>, own: File[]): Promise<void>;
  read?(file: Blob): Promise<(Partial<Doc> & Pick<Doc, "maze">) | null>;
  openAddress?(fragment: string): Promise<unknown>;
  prepare?(doc: Doc): Promise<unknown>;
}

/** The scripts that other features call. Each adds itself in its types.d.ts. */
// biome-ignore lint/suspicious/noEmptyInterface: the features fill it in
interface Features {}

interface Choice {
  solver: string;
  order?: string;
  heuristic?: string;
  weight?: number;
}

interface Answer {
  headline: string;
  solved: boolean;
  gaveUp: boolean;
  moves: number | null;
  cost: number | null;
  turns: number | null;
  visited: number;
  seconds: number;
  path: Uint32Array;
  notes: string[];
  tried?: Uint8Array | null;
}

interface SolverInfo extends Record<"label" | "guarantee" | "structure" | "score" | "figures", string> {
  order: string | null;
  shapes: string[];
  settings: string[];
  costs: "counts" | "ignores" | "refuses";
}

interface Catalogue {
  solvers: Record<string, SolverInfo>;
  heuristics: Record<string, { label: string; shapes: string[] }>;
  maxWeight: number;
  formats: Record<string, { label: string; extension: string; writable: boolean }>;
  generators: Record<string, { label: string; look: string; shapes: string[]; masks: boolean }>;
  masks: string[];
}

type Status = [headline: string, detail?: string];

/** One drag. Points are in the board's units. */
interface Stroke {
  move(point: Point): void;
  release?(): unknown;
  /** After a release too. */
  end?(): void;
}

interface Mode {
  name: string;
  /** The parts of the page that apply: "maze", "grid", "panel", "undo", "tools" and "terrain". See data-when in index.html. */
  shows: string[];
  /** One for each canvas. It is drawn again whenever a field is not the same object as last time. */
  scenes(): Partial<Scene>[];
  status(): Status;
  /** The mode ends once this is false. */
  holds?(): boolean;
  /** Without a stroke, a drag pans. */
  press?(point: Point, scale: number): Stroke | null;
  aim?(point: Point, scale: number): { pointer: string; hover?: Spot | null };
  /** Says whether it has used the key. */
  key?(event: KeyboardEvent): boolean;
  focus?(): void;
  /** Where they are not the maze's, because they are still on their way. */
  ends?(): { start: unknown; goals: unknown[] };
  /** Takes back what has not reached the document yet, and says whether there was any. */
  undo?(): boolean;
  /** What to print, where that is not the maze. */
  still?(): HTMLCanvasElement;
  /** What the canvas shows in place of the maze, and its size. */
  backdrop?(): { subject: object; extent: Box };
  usualTool?: string;
  /** Says whether it has exchanged the ends in a way of its own. */
  exchange?(): boolean;
}

/** A thin wall as the two cells it parts; a cell or a block as itself twice. */
type Spot = [number, number];

/** There is a wall on it if `cells[owner] & bit`, and always on the border, where nothing is beyond. */
interface Side {
  from: Point;
  until: Point;
  beyond: number | null;
  owner: number;
  bit: number;
}

interface Ruler {
  first: number;
  pitch: number;
  count: number;
}

/** A maze's geometry, in units in which neighbours are about 1 apart. */
interface Board {
  extent: Box;
  /** The radius of a disc that fits a cell. */
  room: number;
  /** What the two numbers of a position are called. */
  words: string[];
  rulers: { x?: Ruler; y?: Ruler };
  position(cell: number): number[];
  centre(cell: number): Point;
  /** Clockwise. */
  sides(cell: number): Side[];
  cellAt(point: Point): number | null;
  cellsIn(view: View): Iterable<number>;
  outline(spot: Spot): Path2D;
  route(path: ArrayLike<number>, view: View): Path2D;
  /** Draws floors and walls, and says whether it has drawn the path too. */
  draw(context: CanvasRenderingContext2D, view: View, scene: Scene, palette: Palette, pathColour: string): boolean;
}

/** All that one canvas shows. */
interface Scene {
  maze: Maze;
  path?: ArrayLike<number>;
  /** The path is from before the latest edit. */
  stale?: boolean;
  /** A cell's index in STATES, at this step of a playback. */
  states?: Uint8Array;
  step?: number;
  current?: number;
  labels?(cell: number): string[] | undefined;
  /** Cells to shade as one of the STATES, where there is no playback. */
  shade?: Uint8Array | null;
  shadeAs?: number;
  heat?: Uint8Array;
  faults?: Spot[];
  hover?: Spot | null;
  cursor?: number | null;
  rulers?: boolean;
  /** Draws something else in place of the maze. */
  draw?(context: CanvasRenderingContext2D, view: View): void;
  drawUnderEnds?: Drawing;
  drawOverEnds?: Drawing;
}

type Drawing = (context: CanvasRenderingContext2D, view: View, palette: Palette) => void;

/** A camera in device pixels: cell (0, 0) has its corner at (x, y). */
interface View extends Box {
  scale: number;
  ratio: number;
}

type Palette = Record<string, string>;

declare const RELEASE: { name: string; files: Record<string, string> };
