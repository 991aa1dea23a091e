interface Verdict {
  status: "right" | "wrong" | "unreadable";
  message: string;
  notes: string[];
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
  /** The line at fault, and the step at which it runs. */
  line: number | null;
  step: number | null;
  lines: {
    steps: { line: number; function: string; requests: number; printed: number; variables: number[] }[];
    variables: { name: string; text: string }[];
    complete: boolean;
  } | null;
}

interface Features {
  check: typeof import("./index.js");
}
