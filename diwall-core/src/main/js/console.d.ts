// What the console's server sends and takes.

type Command = (name: string, body: object) => Promise<void>;

interface Session {
  id: string;
  name: string;
  url: string;
  started: number;
  stopped: boolean;
  ending: string | null;
  report: string | null;
  control: Control;
  question: Question | null;
  offer: Offer | null;
  history: { underWay: string; steps: { number: number; text: string; lines: Line[] }[]; later: Line[] } | null;
}

interface Control {
  state: "agent" | "asked" | "wanted" | "owner" | "returning";
  driving: boolean;
  message: string;
  expires: number;
  notice?: string;
  page?: RawPage | null;
}

interface RawPage {
  tabs: { number: number; url: string; current: boolean }[];
  dialog?: { type: string; message: string };
  options?: { label: string; selected: boolean; disabled: boolean }[];
}

interface Question {
  id: string;
  headline: string;
  step: string;
  rule: string;
  always: boolean;
  expires: number;
  fields: Record<string, string[]>;
}

interface Offer {
  id: string;
  text: string;
}

interface Line {
  tag: string;
  text: string;
}

interface Input {
  type: string;
  x?: number;
  y?: number;
  number?: number;
  text?: string;
  secret?: boolean;
}
