/** `kind` is what the totals count. */
interface Outcome {
  kind: string;
  text: string;
}

interface Doc {
  /** Whether its legend came from another file of its list. */
  hasSharedLegend?: boolean;
}
