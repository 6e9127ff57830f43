// The report that html.cpp writes into the page: that of --json, and what the drawings need besides.

interface Place { line: number; column: number; end_line: number; end_column: number }

interface Slot { label: string; value: string }
interface Atom {
  text: string;
  cell: boolean;
  root: string | null;
  slots: Slot[];
}

interface ProofNode {
  heap: string;
  goal: string;
  rule: string;
  premises: number[];
  link: number | null;
  lemmas: number[];
  location: Place | null;
  sentence: string;
  atoms: Atom[];
  equalities: [string, string][];
  measures?: string[];
}

// `atoms` has an entry for each node of the passage, and `descents` holds positions in it.
interface Slope { from: number; to: number; strict: boolean; atoms: number[][]; descents: number[] }
interface Passage { nodes: number[]; slopes: Slope[] }

interface Proof {
  roots: number[];
  nodes: ProofNode[];
  definitions: string[];
  passages: Passage[];
  stuck?: number;
  cycle?: number[];
}

interface Binding { name: string; value: string }
interface Cell { address: string; slots: string[] | null }
interface State { variables: Binding[]; cells: Cell[] }
interface Step {
  number: number;
  location: Place;
  command: string;
  effect: string;
  variable?: Binding;
  cell?: Cell;
  omitted?: number;
  before?: State;
}
interface Witness { fields: string[]; initial: State; keys: string[]; steps: Step[]; repeats_from: number | null }

interface Explanation {
  loops: { location: Place; invariant: string[]; termination: string | null }[];
  definitions: string[];
}

interface Result {
  spec: string | null;
  verdict: string;
  property: string;
  precondition: Place;
  finding: { message: string; location: Place } | null;
  warnings: { message: string }[];
  proof?: Proof;
  witness?: Witness;
  explanation?: Explanation;
}

interface PageReport { file: string; source: string[]; results: Result[] }

// What the scripts hand to each other.

interface Box {
  address: string | null;
  kind: "cell" | "predicate" | "freed";
  names: string[];
  title: string | null;
  slots: (Slot & { address: string })[];
  lit: boolean;
}

interface Cycle {
  nodes: number[];
  measure: string | null;
  atoms: Map<number, Set<number>>;
  descents: Set<number>;
}

interface View {
  goToLine(line: number): void;
  redraw(): void;
}

// The part of d3-hierarchy that the page uses.
interface Laid<T> { data: T; x: number; depth: number; descendants(): Laid<T>[] }
interface TreeLayout {
  <T>(root: Laid<T>): Laid<T>;
  nodeSize(size: [number, number]): TreeLayout;
  separation(gap: () => number): TreeLayout;
}
declare const d3: {
  hierarchy<T>(root: T, children: (node: T) => T[]): Laid<T>;
  tree(): TreeLayout;
};
