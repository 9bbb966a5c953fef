// The shapes that the page scripts share with Java (see RawNode and Scan).

/** A random name for the events between worlds. Java declares it. */
declare const CHANNEL: string;
declare const WORDS: Record<"roles" | "csrf" | "button" | "valueColumn", string>;

type Box = [left: number, top: number, right: number, bottom: number];
type Point = [x: number, y: number];

interface Placement {
  x: number;
  y: number;
  scaleX: number;
  scaleY: number;
  turned: boolean;
}

interface FieldFacts {
  type: string;
  name?: string;
  id?: string;
  autocomplete?: string;
  placeholder?: string;
  maxlength?: string;
  label: string;
  group?: string;
  secret?: boolean;
  narrow?: boolean;
}

type Captions = [before: string, heading: string, column: string];

/** An element if it has a tag, and otherwise a run of text. */
interface ScanNode {
  parent: number;
  id: number;
  box: Box;
  owner?: number;
  tag?: string;
  role?: string;
  type?: string;
  text?: string;
  label?: string;
  title?: string;
  href?: string;
  drawn?: string;
  pseudo?: string;
  /** The exact white space before a run of code, or of an editor's text. */
  gap?: string;
  /** What a control without words may be for. */
  clue?: string;
  level?: number;
  /** The columns before a cell that merged cells have taken. */
  skipped?: number;
  control?: number;
  spread?: number;
  point?: Point;
  states?: string[];
  options?: string[];
  selectors?: number[];
  field?: FieldFacts;
  captions?: Captions;
  placement?: Placement;
  statedRole?: boolean;
  message?: boolean;
  newBlock?: boolean;
  space?: boolean;
  preformatted?: boolean;
  off?: boolean;
  invisible?: boolean;
  mute?: boolean;
  shadow?: boolean;
  bubble?: boolean;
  /** The part of a picture that is in view. */
  picture?: Box;
  copies?: Box[];
  struck?: boolean;
  /** It is drawn in place of a field out of sight. */
  surface?: boolean;
  /** An open dialog, or its backdrop, covers it. */
  behind?: boolean;
  /** A click on it only works a checkbox or switch that is listed too. */
  twin?: boolean;
}

interface ScanOptions {
  whole: boolean;
  /** What is looked for, wherever it lies; or empty. */
  words: string;
  hitTest: boolean;
  follow: boolean;
  /** Whether a frame that can tell of its changes is left unfollowed: see idle.js. */
  idle?: boolean;
  /** Whether Java has read the scan of each frame for the last capture. */
  idleScansArrived?: boolean;
  selectors: string[];
  pinned: number[];
  /** This document's part of the limits of a scan: the frames of one share what it has. */
  share: number;
}

interface Scan {
  url: string;
  origin: string;
  title: string;
  viewport: Point;
  scroll: Point;
  size: Point;
  controlsOutside: Point;
  /** What a large page had the scan leave out: see PageView.Gaps. */
  gaps: "NONE" | "OTHER_WORDS" | "ANYTHING";
  /** Whether it ended before all that is drawn was listed. */
  cutShort: boolean;
  /** Whether the frame is left unfollowed. */
  idle?: boolean;
  nodes: ScanNode[];
  unseen: ScanNode[];
  /** The text of selected elements that have no box, each owned by its list if it is an option. */
  undrawn: ScanNode[];
  storage?: [string, string][];
  uncheckedHosts: boolean;
  selectors: string[];
  pinned: number[];
  /** The messages that have appeared since the last scan, each as it was then. */
  noted?: Scan[];
}

type Look = Pick<CSSStyleDeclaration, "cursor" | "overflow" | "visibility">;

/** What an element inherits from its ancestors during a scan. */
interface Surroundings {
  parent: number;
  clip: Box;
  positionedClip: Box;
  cursor: string;
  always: boolean;
  transparent: boolean;
  inControl: boolean;
  mute: boolean;
  shadow: boolean;
  copiers: ((inner: Box) => Box)[];
  inEditor: boolean;
  onSurface: boolean;
  /** For how many more levels a listener above may serve items. */
  served: number;
  /** That of the nearest control, or 0 if nothing inside it is a control of its own. */
  controlArea: number;
}

/** Siblings that lay far from the viewport, and what is in them. */
interface Stretch {
  first: Node;
  last: Node;
  extent: DOMRect;
  /** The last survey that passed over it. */
  foundFar: number;
  /** The attributes of the elements around it. */
  setting: string | undefined;
  controls: number;
  textless: Element[];
  undrawn: Element[];
  fields: Element[];
  /** Whether anything in it has changed since. */
  stale: boolean;
}

/** How a survey stood before a stretch's first node. */
interface StretchStart {
  first: Node;
  measured: number;
  controls: number;
  breaks: number;
  textless: number;
  undrawn: number;
  fields: number;
}
