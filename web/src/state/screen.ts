// What the user has typed and chosen. Links and the browser's storage hold these shapes, so a
// change of their meaning needs a new version of both, and a migration.

export type Values = Record<string, string>;

/** A model as the user filled it in. */
export interface Rule {
  /** "program", "table", or the library's name for a game or an analysis. */
  kind: string;
  /** The text of a program or of a table of chances. */
  text?: string;
  /** Its inputs, as typed. The value of a roster's input is the roster's name. */
  values: Values;
  /** The inputs that are rules themselves, such as the two sides of a duel. */
  sources?: Record<string, Rule[]>;
  /** The stat sheets of a battle's units, by name, for a game that has no roster. */
  sheets?: Values;
  /** The one result that is wanted of several. */
  output?: string;
  /** Set on a program that came from a shared form, whose text stays out of sight. */
  asForm?: boolean;
}

/** The ways of asking: plain odds, a sweep, a search of a sweep, all matchups, or a single roll. */
export const MODES = ['odds', 'sweep', 'find', 'grid', 'roll'] as const;
export type Mode = (typeof MODES)[number];

export const SHOWS = ['exactly', 'at-least', 'at-most', 'summary'] as const;
export type Show = (typeof SHOWS)[number];

export interface Simulation {
  seed: number;
  /** Where it ends, or where it was stopped. */
  trials: number;
}

/** All that one view asks, and how its answer is looked at. */
export interface Screen {
  rule: Rule;
  mode: Mode;
  /** What the modes ask beside the rule's own inputs; see ask/question.ts. */
  options: Values;
  show: Show;
  /** The figure in the cells of a grid. */
  measure: string;
  simulation?: Simulation;
  /** What was set in the view that led here, and has no part in this answer, in words. */
  leftBehind?: string;
}

/** The cells of a roster, headings first. */
export type Rows = string[][];

/** The usual headings of a roster's column of names. */
export const NAME_HEADING = /^(unit|(\w+ )?name)s?$/i;

/** A screen, and the view that shows it. */
export interface Placed {
  view: string;
  screen: Screen;
}

export const MOST_TRIALS = 1e9;
/** A simulation goes this far unless more is asked for. */
export const USUAL_TRIALS = 1e7;

export function screenOf(rule: Rule, part: Partial<Screen> = {}): Screen {
  return { rule, mode: 'odds', options: {}, show: 'exactly', measure: '', ...part };
}

export function program(text: string, values: Values = {}): Rule {
  return { kind: 'program', text, values };
}

export function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(
    Object.entries(record).map(([name, value]) => [name, change(value, name)]),
  );
}

/** The values that `wanted` keeps. */
export function only(values: Values, wanted: (name: string, value: string) => boolean): Values {
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => wanted(name, value)));
}

/** Whether an input takes a roster: "roster" itself, or one group's, as "target-roster". */
export function isRosterInput(name: string): boolean {
  return name === 'roster' || name.endsWith('-roster');
}

/** The rule, and the rules that it holds. */
export function rulesIn(rule: Rule): Rule[] {
  return [rule, ...Object.values(rule.sources ?? {}).flat()];
}

/** The rule, with it and each rule that it holds changed alike. */
export function mapRules(rule: Rule, change: (rule: Rule) => Rule): Rule {
  const sources = rule.sources && mapValues(rule.sources, (rules) => rules.map(change));
  return change(sources ? { ...rule, sources } : rule);
}

/** Whether it is a shared form, or an analysis of one. */
export function isForPlayers({ view, screen }: Placed): boolean {
  return view === 'form' || rulesIn(screen.rule).some(({ asForm }) => asForm);
}

export function rosterNames(rule: Rule): string[] {
  const named = rulesIn(rule).flatMap(({ values }) => Object.values(only(values, isRosterInput)));
  return [...new Set(named)];
}

/** The screen with one roster in place of another, or without it if `to` is ''. */
export function withRosterRenamed(screen: Screen, from: string, to: string): Screen {
  const rule = mapRules(screen.rule, (each) => {
    const values = mapValues(each.values, (value, name) =>
      isRosterInput(name) && value === from ? to : value,
    );
    return { ...each, values: only(values, (_, value) => value !== '') };
  });
  return { ...screen, rule };
}

// ---- Checks of what comes from a link or from storage ----

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isRecordOf<Item>(
  value: unknown,
  isItem: (item: unknown) => item is Item,
): value is Record<string, Item> {
  return isRecord(value) && Object.values(value).every(isItem);
}

export function isText(value: unknown): value is string {
  return typeof value === 'string';
}

export function isOneOf<Name extends string>(
  names: readonly Name[],
  value: unknown,
): value is Name {
  return names.some((name) => name === value);
}

export function isSeed(value: unknown): value is number {
  return value === Number(value) >>> 0;
}

export function isRows(value: unknown): value is Rows {
  return Array.isArray(value) && value.every((row) => Array.isArray(row) && row.every(isText));
}

/** The most rules that one input of an analysis holds on the page. */
export const MOST_SOURCES = 6;

function isSourceList(value: unknown): value is Rule[] {
  return (
    Array.isArray(value) &&
    value.length <= MOST_SOURCES &&
    value.every((rule) => isRecord(rule) && rule.sources === undefined && isRule(rule))
  );
}

function isRule(value: unknown): value is Rule {
  return (
    isRecord(value) &&
    isText(value.kind) &&
    isText(value.text ?? '') &&
    isText(value.output ?? '') &&
    typeof (value.asForm ?? false) === 'boolean' &&
    isRecordOf(value.values, isText) &&
    isRecordOf(value.sheets ?? {}, isText) &&
    isRecordOf(value.sources ?? {}, isSourceList)
  );
}

function isSimulation(value: unknown): boolean {
  return (
    isRecord(value) &&
    isSeed(value.seed) &&
    Number.isInteger(value.trials) &&
    Number(value.trials) > 0 &&
    Number(value.trials) <= MOST_TRIALS
  );
}

export function isScreen(value: unknown): value is Screen {
  return (
    isRecord(value) &&
    isRule(value.rule) &&
    isOneOf(MODES, value.mode) &&
    isRecordOf(value.options, isText) &&
    isOneOf(SHOWS, value.show) &&
    isText(value.measure) &&
    isText(value.leftBehind ?? '') &&
    (value.simulation === undefined || isSimulation(value.simulation))
  );
}

export function isPlaced(value: unknown): value is Placed {
  return isRecord(value) && isText(value.view) && isScreen(value.screen);
}
