interface ReadingChoice {
  label: string;
  options: ReadOptions;
}

interface LegendEntry {
  symbol: string;
  count: number;
  /** A number is a cost. */
  role: string | number;
  settled: boolean;
}

interface Source {
  alternatives: Record<string, string>;
  legend?: LegendEntry[];
  /** Where the rows stand, as the options would say it. */
  lines?: string;
  columns?: string;
  choices?: ReadingChoice[];
}
