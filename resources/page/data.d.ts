// What odegui/page writes into the page. A Piece names something on the shelf, and a Column a number in a track's row.

type Piece = string;
type Column = number;
type Pair = [number, number];
type Dash = "solid" | "dash" | "dot" | "dashdot" | "points";
type Colours = Record<string, string>;
type Values = Record<string, number>;
type Packed = { base: number; unit: number; width: number; changes: Piece };

interface PageData {
  kernel: Piece;
  shelf: Record<Piece, unknown>;
  steps: StepData[];
  simulation: SimulationData | null;
  colours: Record<string, Colours>;
  words: Record<string, string>;
  layers: Record<string, string>;
  timeUnit: string;
}

interface StepData {
  number: number;
  name: string;
  caption: string;
  equations: string;
  /** A step that is only a picture has none. */
  live: LiveData | null;
}

interface LiveData {
  controls: ControlData[];
  cases: Piece[];
  layers: string[];
  hasPicture: boolean;
  opensEquations: boolean;
  isSteered: boolean;
  /** Of the values that are free in the step's own case. */
  freeCount: number;
  showsTabs: boolean;
  showsStage: boolean;
}

type Named = { name: string; caption: string };
type SwitchData = Named & { kind: "switch" };
type SliderData = Named & { kind: "slider"; unit: string; low: number; high: number; step: number; factor: number };
type NotchedData = Named & { kind: "notched"; unit: string; look: string; notches: string[]; own: string };
type ControlData = SwitchData | SliderData | NotchedData;

interface Limits {
  name: string;
  above: number | null;
  atLeast: number | null;
  atMost: number | null;
  whole: boolean;
  size: number;
}

interface CaseData {
  /** If odegui refuses the set-up, this is all that there is. */
  refusal?: string;
  image: MemoryImage;
  tracks: TrackData[];
  free: Limits[];
  idle: string[];
  values: Values;
  states: Column[];
  stage: Piece;
  tabs: Piece;
  events: Piece;
  words: string[];
  /** Those of the words that hold for any values. */
  lastingWords: string[];
  /** The columns that are drawn as curves, and those whose zeros are their corners. */
  curves: Column[];
  corners: Column[];
  zoom: Pair | null;
  rate: number;
}

type SimulationData = {
  solver: SolverData;
  image: MemoryImage;
  free: Limits[];
  states: string[];
  starts: string[];
  events: string[];
};
type MemoryImage = { top: number; parts: [number, Piece][] };
type FormulasData = { code: Piece; lengths: number[]; constants: number; x: number; results: number };
type RowsData = { count: number; numbers: number; width: number };

/** Most of its numbers are addresses in the kernel's memory. */
interface SolverData {
  code: Piece;
  pointers: Record<string, number>;
  beginning: FormulasData;
  drawing: FormulasData;
  constantCount: number;
  size: number;
  tStart: number;
  /** A run that gets so far needs no word, since nothing is missing that could be seen. */
  wholeFrom: number;
  batch: number;
  begun: number;
  done: number;
  workLeft: number;
  workInACall: number;
  inputs: number;
  status: number;
  reached: number;
  state: number;
  steps: RowsData;
  firings: RowsData;
  rowHead: number;
  finished: number;
  stopped: number;
}

type TrackLook = {
  role: "main" | "linear" | "plan" | "pin";
  label: string;
  colour: string;
  dash: Dash;
  isSampled: boolean;
};
type TrackData = TrackLook & { solver?: SolverData; recording?: Piece; drawing?: FormulasData | null };
type RecordingData = { times: Packed; steps: Piece; columns: (number | null | Packed)[]; events: Piece };
type EventData = { label: string; marker: string; colour: string; isShown: boolean; isClock: boolean };

type LengthData = { ems: number; size: Column; leastEms: number; mostShare: number | null; times: number };

/** Each face has its corners, and says whether it is pale. */
type SolidData = { axes: Column[][]; points: number[][]; faces: [number[], boolean][]; light: number[] };
type StandData = { floor: Pair[]; grid: Pair[]; axes: Pair[] };

interface PrimitiveData {
  kind: "line" | "polygon" | "circle" | "solid" | "label";
  at: Pair;
  to: Pair | null;
  angle: Column;
  /** Without them, its points are its shape's outline. */
  shares: number[] | null;
  offsets: [LengthData, Pair[]][];
  width: LengthData;
  radius: LengthData;
  span: Pair | null;
  finish: string;
  isDashed: boolean;
  solid: SolidData | null;
}

interface ShapeData {
  role: "solid" | "line" | "dots" | "rests" | "region" | "contour";
  reach: string;
  colour: string;
  label: string;
  layer: string | null;
  isDashed: boolean;
  isFlashed: boolean;
  isBody: boolean;
  isBehind: boolean;
  isInLegend: boolean;
  at: Pair;
  to: Pair;
  size: Column;
  corners: Pair[];
  formula: number | null;
  rests: { state: number[]; marker: string; name: string }[];
  primitives: PrimitiveData[];
  shadows: PrimitiveData[];
  depth: Column;
}

type VectorData = {
  at: Pair;
  value: Pair;
  toward: Column;
  colour: string;
  kind: string;
  layer: string;
  label: string;
  unit: string;
};
type HandleData = { at: Pair; origin: Pair | null; sets: string[]; isArrow: boolean; hint: string };

interface SceneData {
  title: string;
  caption: string;
  unit: string;
  backdrop: string;
  starsTurn: Column;
  yardstick: { length: number; label: string } | null;
  axes: [string, string] | null;
  isInset: boolean;
  poses: number;
  include: Pair[];
  markers: Pair | null;
  leading: Pair | null;
  shapes: ShapeData[];
  stand: StandData | null;
  vectors: VectorData[];
  handles: HandleData[];
}

type BarsData = { title: string; unit: string; parts: { label: string; colour: string; column: Column }[] };
type StageData = { scenes: SceneData[]; bars: BarsData | null; window: [number, number, number, number] | null };

interface ChartData {
  heading: string;
  /** Null stands for the time. */
  across: Column | null;
  xName: string;
  curves: { column: Column; colour: string; dash: Dash; label: string }[];
  x: Pair | null;
  y: Pair | null;
  isLogX: boolean;
  isLogY: boolean;
  includes: number[];
  showsSteps: boolean;
  showsOnlyEvents: boolean;
  lines: { x: Packed; y: Packed; colour: string; label: string; isDots?: boolean }[];
  points: { at: Pair; marker: string }[];
  handle: HandleData | null;
}

interface GapData {
  heading: string;
  columns: Column[];
  /** From which size on, its name, and its factor. */
  units: [number, string, number][];
  tolerated: number;
  /** How far the nonlinear run moves, and the gap from which a linear model is said to run away. */
  extent: number;
  runaway: number | null;
  answer: string;
  agrees: boolean;
  near: string;
  far: string;
}

type TabData = { title: string; charts: ChartData[]; gap?: GapData };

// What the page's own files hand to each other.

type Firing = { t: number; event: number };
type Area = { left: number; top: number; width: number; height: number };
type Bounds = { left: number; right: number; bottom: number; top: number };

/** A motion that can be asked for its row at any time. */
interface Track {
  look: TrackLook;
  tStart: number;
  tEnd: number;
  /** Enough of them to draw it, with both sides of each jump. */
  times: Float64Array;
  /** A recording is true only to about a pixel. */
  isExact: boolean;
  stepTimes: ArrayLike<number>;
  firings: Firing[];
  rowAt(t: number): Float64Array;
  curves(columns: Column[]): Float64Array[];
  /** A formula at that time, as a function of a point in a region or on a curve. */
  freely(formula: number, t: number, state?: number[]): (first: number, second: number) => Float64Array;
}

/** The tracks of a case for some values. */
interface Motion {
  main: Track;
  tracks: Track[];
  events: EventData[];
  values: Values;
  isAsExported: boolean;
  isWhole: boolean;
  /** What has to be said about how it ends. */
  words: string[];
}

/** What happens after `until` is still a secret. */
type Moment = { t: number; until: number };

interface Window {
  odegui: { simulate: (values?: Values) => Promise<object>; lesson: Promise<unknown> };
}
