interface Steps
  extends Record<"cells" | "origins" | "entered" | "left", Uint32Array>,
    Record<"g" | "h" | "scores", Float32Array> {
  events: { sentence: string; state: string | null; effect: string | null }[];
  kinds: Uint8Array;
}

type Recording = Answer & { steps: Steps };

interface Generation extends Record<"changed" | "origin" | "focus", Uint32Array> {
  maze: Maze;
  first_cells: Uint8Array<ArrayBuffer>;
  bits: Uint8Array;
}

/** Something to watch. `seek` sets the fields that follow it. */
interface Player {
  label: string;
  length: number;
  firstStep?: number;
  seek(step: number): void;
  scene: Partial<Scene>;
  sentence: string;
  structure?: { name: string; size: number; entries(first: number, most: number): string[][] };
  file?: string;
  line?: number;
  printed?: number;
  variables?: { name: string; text: string; isNew: boolean }[];
}

interface Features {
  watch: typeof import("./index.js");
}
