interface Verdict {
  status: "right" | "wrong" | "unreadable";
  message: string;
  notes: string[];
  /** The kind of mistake. An unreadable answer has one if it may be that mistake. */
  fault: string | null;
  marks: number[];
  path: number[];
  /** The legal path that a swapped answer, or one that counts from 1, would be. */
  corrected: number[];
}

/** What the Check tab shows. */
type Finding = Partial<Verdict> & { message: string; headline?: string };

interface Run extends Recording, Record<"outcome" | "message" | "failure" | "output" | "error", string> {
  verdict: Verdict | null;
  /** False if the code failed before it could look at the maze. */
  met_the_maze: boolean;
  /** What a program that is waiting needs, and the replies that it has had. */
  wants: "reply" | "arguments" | null;
  replies: string[];
  /** The reading of the maze's file that a right answer bore out, if the file left that open. */
  reading: { maze: Maze; options: ReadOptions } | null;
  /** The line at fault, and the step at which it runs. */
  file: string | null;
  line: number | null;
  step: number | null;
  lines: {
    steps: (Record<"line" | "requests" | "printed" | "changed", number> &
      Record<"file" | "function", string> & { variables: number[] })[];
    variables: { name: string; text: string }[];
    complete: boolean;
  } | null;
}

/** The file that a program is given. */
interface Given extends Record<"name" | "text" | "note", string> {
  form: "file" | "dialect" | "course";
}

interface Doc {
  /** For code: which file runs, if not the first, and what it is given beside the maze. */
  main?: string;
  /** Which of its files are mazes. They get no tab. */
  mazes?: string[];
  replies?: string;
  commandLine?: string;
  /** For an edge case: the file in whose dialect a program gets it. */
  writtenLike?: { name: string; file: Blob; options: ReadOptions };
}

type Project = Required<Pick<Doc, "id" | "name" | "files">> & Pick<Doc, "main" | "mazes" | "replies" | "commandLine">;

/** What Python makes of files that have code among them. */
interface Dropped {
  project: Omit<Project, "id" | "name"> | null;
  to_open: { name: string; data: Uint8Array<ArrayBuffer> }[];
  left_out: string[];
}

interface Features {
  check: typeof import("./index.js");
}
