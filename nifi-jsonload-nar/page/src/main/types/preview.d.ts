// What PreviewJson.java writes.

interface Preview {
  /** Null until a sample has been read. */
  summary: string | null;
  isCut: boolean;
  /** The file of an archive that the sample is from. */
  member: string | null;
  /** The number of all bad rows, of which badRows has the first. */
  rejected: number;
  errors: string[];
  warnings: string[];
  suggestions: Suggestion[];
  grids: Grid[];
  statements: string[];
  badRows: BadRow[];
  lines: SampleLine[];
}

interface Suggestion {
  label: string;
  reason: string;
  edits: { property: string; value: string; appends: boolean }[];
}

type State = "same" | "new" | "widened";

interface Grid {
  /** Null for records. */
  table: string | null;
  /** Null unless it is a child table. */
  array: string | null;
  state: State;
  total: number;
  headings: Heading[];
  rows: { deletes: boolean; cells: { kind: "text" | "number" | "json" | "absent"; text: string }[] }[];
}

interface Heading {
  name: string;
  type: string;
  from: string | null;
  state: State;
  formerType: string | null;
  isKey: boolean;
}

/** Its start and end count the sample's bytes, as a line's start does. */
interface BadRow {
  row: number;
  line: number;
  reason: string;
  start: number;
  end: number;
}

interface SampleLine {
  /** It is 0 where the line of the text is the same as before. */
  number: number;
  depth: number;
  /** It is -1 for a line that only says what is left out. */
  start: number;
  parts: { kind: "sign" | "key" | "string" | "literal" | "raw" | "note"; text: string; click?: Suggestion }[];
}
