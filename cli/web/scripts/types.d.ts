// What passes between the scripts. `Game` comes from description.py and scenery.py.

type Markup = import("preact").ComponentChildren;
type Props = Record<string, unknown>;

interface Look {
  label: string;
  symbol: string;
  picture: number | null;
  fill: string;
  ink: string;
}

interface Seat extends Look {
  name: string;
  team: number;
}

interface Template {
  kind: string;
  topic: string;
  form: string;
  parts: (string | [kind: string, names: string])[];
  rule?: string;
  hint?: string;
  at?: string;
}

interface Target {
  kind: "cards" | "cell" | "seat" | "zone" | "value" | "place" | "turn";
  names: string[];
  whose: string | number;
}

interface Parameter {
  name: string;
  kind: string;
  names: string;
  low: number;
  high: number;
  shift: number;
  bits: number;
  target: Target | null;
}

interface Action {
  index: number;
  name: string;
  label: string;
  question: string;
  help: string;
  parameters: Parameter[];
  /** If it picks several things: the action that picks one. The next says that they are done. */
  steps: number;
  isStep?: boolean;
  pile?: string | null;
  goal?: string | null;
}

interface Place {
  name: string;
  per: string;
  owner: number;
  names: string;
  owner_names: string;
  second: Place | null;
}

interface Zone extends Place {
  label: string;
  isPile: boolean;
  isClued: boolean;
  isOpen: boolean;
  isPickedFrom: boolean;
  audience: number;
  role: string;
  shape: string;
  order: number[];
}

interface Value extends Place {
  label: string;
  role: string;
  is_listed: boolean;
  shape: string;
}

interface Mark {
  spot: string;
  column: string;
  text: string;
  label: string;
  icon: string;
  is_labelled: boolean;
}

interface Face {
  kind: string;
  owner: number | null;
  title: string;
  index: string;
  symbol: string;
  text: string;
  colour: string;
  fill: string;
  ink: string;
  order: number;
  marks: Mark[];
  notes: string[];
  picture: number | null;
}

interface Design {
  face: number;
  rim: number[];
  features: number[];
}

interface Tiles {
  kind: string;
  middle: number;
  designs: Design[];
  fills: Record<number, string>;
}

interface Board {
  name: string;
  label: string;
  picture: number | null;
  columns: number;
  rows: number;
  shape: string;
  cells: number[];
  panels: { label: string; left: number; columns: number; rows: number }[];
  directions: Record<number, [number, number]>;
  wayNames: string;
  sides: Record<string, number>;
  isChequered: boolean;
  tiles: Tiles | null;
  layers: (Look & { name: string; owner: number | null; supply: number | null })[];
}

interface GameMap {
  name: string;
  label: string;
  picture: number | null;
  placeNames: string;
  places: { value: number; name: string; x: number; y: number }[];
  links: { face: number; ends: [number, number]; length: number; fill: string }[];
}

interface Combination {
  /** Each is a rank, a number, and then faces. */
  readings: number[][];
  ranks: { name: string; shape: string; width: number }[];
  wilds: Record<number, number[]>;
  numbers: Record<number, number>;
}

interface Chapter {
  heading: string;
  paragraphs: string[];
  entries: { name: string; text: string; face: number | null }[];
}

interface Ending {
  name: string;
  isLoss: boolean;
  reason: string;
}

interface Game {
  players: number;
  /** The viewers after the seats. One sees only what is open to all, and the other everything. */
  onlooker: number;
  narrator: number;
  pictures: string[];
  actionBits: number;
  hasPicks: boolean;
  hasSecrets: boolean;
  hasPrivacy: boolean;
  hasPreviews: boolean;
  isContest: boolean;
  score: { name: string; sign: number; isPublic: boolean; counter: string | null } | null;
  endings: Ending[];
  templates: Template[];
  names: Record<string, Record<number, string>>;
  actions: Action[];
  choices: number[][];
  combinations: Record<string, Combination>;
  clueColumns: string[][];
  rulebook: { title: string; players: string; chapters: Chapter[] };
  seats: Seat[];
  icons: Record<string, Look>;
  faces: Face[];
  zones: Zone[];
  values: Value[];
  board: Board | null;
  map: GameMap | null;
  rows: string[][];
  rings: Record<string, { spaces: number[]; is_opposed: boolean }>;
}

// Frames: all that a table tells one viewer. They are integers, so they can cross a network.

interface Frame {
  /** A frame takes the place of any earlier one with its index, and of all after that. */
  index: number;
  view: number[];
  events: number[];
  /** `score` events, unless the scores are still secret. */
  scoreParts: number[];
}

interface Decision {
  offered: number[];
  moves: number[];
  /** For each move, the first events that it would cause, where that gives nothing away. */
  previews: number[][];
}

interface Update {
  frame: Frame;
  /** Only the latest frame has this. */
  now: Now | null;
}

interface Now {
  decision: Decision | null;
  canUndo: boolean;
  /** A server takes one move for each. */
  ticket?: number;
}

/** Those at a table whose people are not all at this screen. */
interface Company {
  /** By seat, a word such as `you`, `bot` or `away`. */
  roles: string[];
  /** The seats that have still to choose, unless the table is showing an earlier moment. */
  waiting?: number[];
}

/** Where some moves, all steps of one pick, would lead. None of them is made. */
interface Outlook {
  isWhole: boolean;
  next: number[];
  /** A `refusal` event, if one of them is not allowed. */
  refusal: number[] | null;
}

interface Table {
  game: Game;
  /** The seats that are played from this screen. */
  people: number[];
  /** If the table decides whose frames are shown. */
  viewer?: number;
  company?(isLatest: boolean): Company;
  /** From the start of the game. No frame is sent for what the viewer cannot tell has happened. */
  frames(viewer: number, signal: AbortSignal): AsyncIterator<Update>;
  play(codes: number[], answering: { ticket?: number; seconds: number }): Promise<void>;
  /** If it `isMeant`, the player will be shown any refusal. */
  explore(ways: number[][], isMeant: boolean): Promise<Outlook[]>;
  /** A `refusal` event for whichever attempt gets furthest. `faces` are a combination's cards. */
  whyNot(attempts: { code: number; faces: number[] }[]): Promise<number[]>;
  /** The codes of a whole move. */
  hint(): Promise<number[]>;
  undo(): Promise<void>;
}

// Frames, once they have been read.

interface Slot {
  kind: string;
  names: string;
  values: number[];
}

interface GameEvent {
  number: number;
  kind: string;
  template: Template;
  audience: number;
  slots: Slot[];
}

interface ZoneView {
  size: number;
  /** A pile from the top, with -1 where unknown. */
  stack: number[];
  /** The other cards that are known to be there. */
  known: number[];
  possible: number[];
}

interface View {
  toMove: number;
  ending: Ending | null;
  winners: number[];
  out: number[];
  /** Each one's layer, or -1. */
  cells: number[];
  round: number;
  direction: number;
  scores: number[] | null;
  zones: ZoneView[];
  values: (number | null)[];
  /** The move whose things are being picked, or 0, and their indexes. */
  begun: number;
  picked: number[];
}

interface Move {
  code: number;
  index: number;
  action: Action;
  args: number[];
  text: string;
  fullText: string;
}

interface Line {
  kind: string;
  text: string;
  seat: number;
  isScore: boolean;
}

interface Account {
  rows: [reason: string, points: number[]][];
  totals: number[];
}

/** Cards that came to a zone together, with the value that each wild among them was given. */
interface Play {
  faces: number[];
  by: number | null;
  countAs: string[];
}

interface ZoneNews {
  plays: Play[];
  /** Cards that have come since the viewer last moved. */
  fresh: number[];
  /** What was here until it was cleared, and where that went. */
  gone: { plays: Play[]; to: number } | null;
  wasUsed: boolean;
}

interface RoundResult {
  round: number;
  account: Account;
  lines: Line[];
  shown: { zone: number; faces: number[] }[];
}

/** The table at one moment, which may lie between two decisions. */
interface Moment {
  view: View;
  zones: ZoneNews[];
  marks: Map<number, string>;
  /** By seat, what they last did. */
  said: string[][];
  /** How many lines have been told by now, and those that are new. */
  told: number;
  lines: Line[];
  flights: { from: number; to: number; faces: number[] }[];
  slides: [from: number, to: number][];
  hasRolled: boolean;
  gains: { seat: number; points: number; reason: string }[];
  result: RoundResult | null;
  account: Account | null;
  failure: GameEvent | null;
  question: string;
  repeat: string;
}

interface Scene {
  game: Game;
  viewer: number;
  /** The seat that is nearest. */
  home: number;
  people: number[];
  company?: Company;
  moment: Moment;
  /** The first view, which shows whose side of the board is whose. */
  opening: View;
  log: Line[];
  picking: import("#choosing/picking.js").Picking | null;
}

/** What fills the page. */
interface PageScreen {
  game?: Game;
  tools?: import("#table/table.js").Tool[];
  carryOn(): unknown;
  stop?(): void;
  draw?(): void;
  press?(event: KeyboardEvent): void;
}

// From a server: see cli/server. Each part of the news is sent only when it has changed.

type Status = "waiting" | "playing" | "finished" | "failed" | "closed";

/** The seat is open if it has neither. With both, the bot is standing in. */
interface Occupant {
  name: string;
  bot: string;
  isHere: boolean;
}

interface Roster {
  seat: number | null;
  status: Status;
  sitters: Occupant[];
  watchers: number;
  waiting: number[];
  /** A request to undo. */
  proposal: { number: number; seat: number; undecided: number[] } | null;
  rating: number | null;
  trouble: string;
}

type SentGame = Omit<Game, "players" | "onlooker" | "narrator"> & { edition: string };

interface News {
  game?: SentGame;
  frames?: Frame[];
  now?: Now;
  roster?: Roster;
  hosting?: { games: string[]; address: string; usualBot: string };
}

interface Setting {
  name: string;
  reason: string;
  isRuling: boolean;
  value: string;
  /** None for a number. */
  choices: string[];
}

interface Offer {
  title: string;
  counts: number[];
  seats: string[];
  variants: [name: string, title: string][];
  settings: Setting[];
  bots: [word: string, label: string][];
}

interface TableSummary {
  id: number;
  title: string;
  invitation: string;
  opened: number;
  status: Status;
  waiting: number[];
  winners: number[];
  sitters: Occupant[];
  notes: number;
  ratings: number[];
}

/** See interpreter/records/feedback.py. */
interface Remark {
  kind: "note" | "refusal" | "undo" | "rating";
  move: number;
  name: string;
  text: string;
  tried: string;
  rule: string;
}

interface SentReplay {
  frames: Frame[];
  positions: number[];
}

/** `movers` and `seconds` are by move. */
interface HostReplay extends SentReplay {
  game: SentGame;
  movers: number[];
  seconds: (number | null)[];
  remarks: Remark[];
}

// From the workbench: see cli/workbench/designer.py.

interface Project {
  name: string;
  isBundled: boolean;
  /** These two are the page's own changes. */
  players: number | null;
  options: Record<string, string>;
  isLoading: boolean;
  mistakes: string[];
  pinnedAt: number;
  playtestBots: string;
}

interface Explained {
  who: string;
  tried: string;
  sentence: string;
  lines: string[];
  /** What would follow, if it is allowed. */
  sequel: string[] | null;
}

interface Desk {
  /** By seat. The designer's are empty. */
  bots: string[];
  offered: [word: string, label: string][];
  seesAll: boolean;
  viewer: number;
  waiting: number[];
  notices: string[];
  explained: Explained | null;
}

interface CardNumbers {
  table: string;
  columns: string[];
  rows: [name: string, cells: Record<string, string>][];
}

interface Finding {
  text: string;
  tone: string;
  caveat: string;
}

type Progress = "running" | "done" | "failed";

interface Job {
  status: Progress;
  said: string;
  isStale: boolean;
  file?: string;
  link?: string | null;
  findings?: Finding[];
}

interface BenchState {
  project: Project | null;
  desk: Desk | null;
  form: { counts?: number[]; settings?: Setting[]; cards?: CardNumbers[] };
  checks: {
    status?: Progress;
    examples?: { name: string; failure: string | null }[];
    faults?: string[];
  };
  playtest: {
    status?: Progress;
    isComparison?: boolean;
    games?: number;
    wanted?: number;
    findings?: Finding[];
    failures?: string[];
    table?: { columns: string[]; rows: string[][]; marked: number[] } | null;
  };
  jobs: Record<string, Job | undefined>;
}

interface Gallery {
  folder: string;
  own: [name: string, title: string][];
  sheets: string[];
  bundled: [name: string, title: string][];
}

// Running a game in the page: see page.py.

interface LocalGame extends Game {
  header: string;
  memory: { arrays: Record<string, [number, number]>; eventsAt: number };
  registers: Record<string, number>;
  example: { name: string; block: string[] } | null;
  wasm: ArrayBuffer;
  module: WebAssembly.Module;
  machine: import("#local/machine.js").Machine;
}

interface PageData {
  key: string;
  title: string;
  fileName: string;
  pictures: string[];
  players: number;
  simulations: { usual: number; most: number };
  tables: Record<number, { wasm: string; description: string }>;
  bots: { code: number; word: string; label: string }[];
  adviser: number | null;
  opening: { record: string; playsOn: boolean } | null;
}

/** Null is a person, and a number is a bot's code. */
type Sitter = number | null;
