/** A map and its scenario file, with the table that Python made of them. */
interface Scenarios {
  name: string;
  map: Blob;
  file: Blob;
  headline: string;
  rows: (Record<"start" | "goal", Pair> &
    Record<"published" | "length", number | null> & { matches: boolean; visited: number; seconds: number })[];
}

interface Doc {
  scenarios?: Scenarios;
}
