// The report that html.cpp writes into the page: that of --json, and what the drawings need besides.

interface Place { file: string; line: number; column: number; end_line: number; end_column: number }

interface Slot { label: string; value: string }
interface Atom {
  text: string;
  cell: boolean;
  record?: string;
  root: string | null;
  slots: Slot[];
}

interface DrawnHeap { heap: string; atoms: Atom[]; equalities: [string, string][] }

interface ProofNode extends DrawnHeap {
  goal: string;
  rule: string;
  premises: number[];
  link: number | null;
  lemmas: number[];
  location: Place | null;
  sentence: string;
  loop?: number; // Of which it is the head, as a position in the explanation.
  procedure?: number; // Of which it is the entry, likewise.
  measures?: string[];
}

// `atoms` has an entry for each node of the passage, and `descents` holds positions in it.
interface Slope { from: number; to: number; strict: boolean; atoms: number[][]; descents: number[] }
interface Passage { nodes: number[]; slopes: Slope[] }

interface Proof {
  roots: number[];
  titles?: string[]; // Of the trees, if the program has procedures.
  nodes: ProofNode[];
  definitions: string[];
  passages: Passage[];
  stuck?: number;
  cycle?: number[];
}

interface Binding { name: string; value: string }
interface Cell { address: string; slots: string[] | null; record?: string }
interface CallFrame { call: string; location: Place; omitted?: number }
interface Scope { variables: Binding[]; stack?: CallFrame[] }
interface State extends Scope { cells: Cell[] }
interface Step {
  number: number;
  location: Place;
  command: string;
  effect: string;
  depth?: number;
  call?: Scope;
  return?: Scope;
  variable?: Binding;
  cell?: Cell;
  omitted?: number;
  before?: State;
}
interface Witness {
  fields: string[];
  records?: { name: string; fields: string[] }[];
  initial: State;
  keys: string[];
  steps: Step[];
  repeats_from: number | null;
  sequel: Step[]; // How an endless run goes on.
  faulting: string[]; // The addresses of the cells that a fault is about.
}

interface LoopAccount { location: Place; invariant: string[]; termination: string | null }
interface ProcedureAccount { name: string; location: Place; text: string; termination: string | null }
interface Explanation {
  procedures?: ProcedureAccount[];
  loops: LoopAccount[];
  definitions: string[];
}

interface Outline {
  lines: { kind: string; depth: number; text: string; cases: string[]; pictures: Omit<DrawnHeap, "heap">[]; location: Place | null }[];
  definitions: string[];
}

interface Finding extends Remark { kind: string; notes: Remark[]; missing: string | null; reached: string | null; advice: string[] }

interface Remark { message: string; location: Place; hint?: string }

interface Result {
  spec: string | null;
  procedure?: string;
  verdict: string;
  property: string;
  precondition: Place;
  claim: { precondition: string; postcondition: string | null };
  safety_proved: boolean;
  finding: Finding | null;
  warnings: Remark[];
  proof?: Proof;
  witness?: Witness;
  explanation?: Explanation;
  outline?: Outline;
}

interface SourceFile { name: string; lines: string[] }
interface PageReport { files: SourceFile[]; results: Result[] }

// What the scripts hand to each other.

interface Box {
  address: string | null;
  kind: "cell" | "predicate" | "freed";
  names: string[];
  title: string | null;
  slots: (Slot & { address: string })[];
  mark: "lit" | "fault" | null;
}

// The first part of a figure is its title.
interface Figure { box: Box; parts: { names: string; text: string; target: Figure | undefined }[] }
type Point = [number, number];
type Rank = [number, number]; // Where it starts and ends.
type Stroke = [string, ...Point[]]; // A command of an SVG path.
interface Layout {
  boxes: { figure: Figure; near: number; far: number; borders: number[] }[];
  arrows: Stroke[][];
  origin: Point;
  size: Point;
}

interface Cycle {
  nodes: number[];
  measure: string | null;
  atoms: Map<number, Set<number>>;
  descents: Set<number>;
}

type PlaceTest = (place: Place | null | undefined) => boolean;
interface Panels { source: SourcePanel; heap: HeapPanel; account: AccountPanel }

interface View {
  name: string;
  title: string;
  controls: HTMLElement[];
  element: HTMLElement;
  resume(): void; // Shows its selection in all the panes.
  redraw(): void;
  goTo(isThere: PlaceTest): void;
  keys(): Record<string, () => void>;
}

// The part of dagre that the page uses.
interface DagreGraph {
  setGraph(options: Record<string, string | number>): void;
  setNode(name: string, size: { width: number; height: number }): void;
  setEdge(from: string, to: string, label: object, name: string): void;
  graph(): { width: number; height: number };
  node(name: string): { x: number; y: number; width: number; height: number };
  edge(from: string, to: string, name: string): { points: { x: number; y: number }[] };
}
declare const dagre: {
  graphlib: { Graph: new (options: { multigraph: boolean }) => DagreGraph };
  layout(graph: DagreGraph): void;
};
