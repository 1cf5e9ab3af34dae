// What app/export/handout writes into a page. A tone is the name of a colour in the theme, and
// steps count from 1, as in `explain`.

interface Handout {
  title: string;
  summary?: string;
  notes?: string;
  /** The address of the course. */
  index?: string;
  view: 'step' | 'predict' | 'play';
  /** How many runs open side by side. */
  shown: number;
  runs: Run[];
  captions?: { at: number, text: string }[];
  words: Record<string, string>;
  /** A name and its meaning. */
  terms: [string, string][];
}

interface Run {
  name: string;
  label: string;
  files: SourceFile[];
  steps: Steps;
  prediction?: Prediction;
  playback?: Playback;
}

/** Plain text, or a tone and text. */
type Piece = string | [string, string];

interface SourceFile {
  name: string;
  length: number;
  /** Where its JavaScript begins. */
  start: number;
  lines: [number, ...Piece[]][];
}

/** See differences.h. */
interface Differences {
  parts: unknown[];
  changes: Record<string, unknown>[];
  abridged: string[];
  mosaic?: Mosaic;
}

interface Steps extends Differences {
  total: number;
  stops: { name: string, tone: string, term: number }[];
  trays: { key: string, title: string }[];
  remark?: string;
}

interface Playback extends Differences {
  fps: number;
  /** In milliseconds, as a bar's start and end are. */
  length: number;
  lanes: { name: string, bars: [number, number, string, string?][] }[];
}

/** See mosaic.h. */
interface Mosaic {
  width: number;
  height: number;
  scale: number;
  tile: number;
  columns: number;
  sheetColumns: number;
  sheetTiles: number;
  sheets: string[];
  pictures: number[][];
}

interface Prediction {
  lines: { text: string, step: number }[];
  cards: string[];
  hasMore: boolean;
}

interface Remark { remark: string }

interface Variable { name?: string, value?: string, changed?: true, captured?: true }

interface Chip {
  tone: string;
  look?: 'tinted' | 'hollow';
  word?: string;
  label?: string;
  verb?: string;
  object?: string;
  file?: string;
  line?: number;
  link?: number;
  note?: string;
  returns?: string;
  variables?: (Variable | Remark)[];
}

interface PromiseRow {
  name: string;
  state: 'pending' | 'fulfilled' | 'rejected';
  line?: number;
  link?: number;
  value?: string;
  changed?: true;
  unhandled?: true;
  progress?: string;
  follows?: string;
  waiters: (Chip | Remark)[];
}

type Row = Chip | PromiseRow | Remark;

interface ConsoleLine { text: string, id: number, site?: string, tone?: string }

/** What both a step and a frame have. */
interface State {
  tone: string;
  file?: number;
  line?: number;
  /** Line, column, end line and end column. */
  extent?: number[];
  tags?: Variable[];
  pauses?: { line: number, words: string }[];
  console: (ConsoleLine | Remark)[];
  /** Counts from 1. */
  picture?: number;
  seen?: string;
  unborn?: true;
  unpainted?: string;
}

interface StepState extends State {
  step: number;
  opens?: true;
  says: (string | { text: string, term?: number })[];
  clock: string;
  /** Counts from 1. */
  stop?: number;
  /** Brackets hold its link. */
  origin?: string;
  originStep?: number;
  skipped?: string;
  /** Node's phases, and the words inside them. */
  ring?: { name: string, lit: boolean, meaning: string }[];
  middle?: string;
  served?: string;
  totals: Record<string, number>;
  /** Each tray's rows are under its key. */
  [tray: string]: unknown;
}

interface FrameState extends State {
  status: string;
  frozen?: true;
  keys?: string;
  pointer?: { x: number, y: number, opacity: number, pressed: boolean };
}

/** What fills the page below its header. */
interface View {
  element: HTMLElement;
  /** Returns whether it took the key. */
  press(key: string): boolean;
  close?(): void;
}
