// From a screen to what the library is asked.
import {
  isRosterInput,
  type Mode,
  only,
  type Rule,
  type Screen,
  type Values,
} from '../state/screen';
import { readTroops, writeTroops } from './army';
import { describe, type Input, type Rosters } from './library';

/** The place of a rule in a screen: [] for the screen's own, ["first", 0] for one that it holds. */
export type Place = [] | [input: string, index: number];

/** The options that each mode reads. */
const OPTIONS: Record<Mode, string[]> = {
  odds: [],
  sweep: ['input', 'range'],
  find: ['input', 'range', 'measure', 'test', 'amount'],
  grid: [],
  roll: ['faces', 'seed'],
};

/** The input that resolves one roll, in a game that can. Only the mode "roll" sets it. */
export const ROLL = 'roll';

/** Names an input among all those of a screen, as the option "input" does. */
export function keyOf(place: Place, input: string): string {
  return [...place, input].join('/');
}

/** Whether the inputs of a kind of rule take ranges. A fit and prices answer one question each. */
export function canSweep(kind: string): boolean {
  return kind !== 'fit' && kind !== 'price';
}

export function isNumber({ kind }: Input): boolean {
  return kind === 'whole' || kind === 'target' || kind === 'decimal';
}

/** Whether the sides of an analysis are armies. A lone one only lists units. */
export function hasTwoSides(inputs: Input[]): boolean {
  return inputs.filter(({ kind }) => kind === 'side').length === 2;
}

export function isSourceInput({ kind }: Input): boolean {
  return kind === 'source' || kind === 'sources';
}

/** Whether the form shows an input. What it does not show is neither asked nor put in a link. */
export function isInSight({ mode, options }: Screen, place: Place, input: Input): boolean {
  if (input.kind === 'shorthand' || (input.name === ROLL && input.kind === 'text')) return false;
  if (mode === 'sweep' || mode === 'find') return options.input !== keyOf(place, input.name);
  // In a grid the roster gives the units and their stats.
  return mode !== 'grid' || !input.group || input.kind === 'flag' || input.kind === 'sheet';
}

/** Calls `change` on each rule of the tree, with its place and its table of inputs. */
async function mapForms(
  rule: Rule,
  rosters: Rosters,
  change: (rule: Rule, place: Place, inputs: Input[]) => Rule,
  place: Place = [],
): Promise<Rule> {
  const inputs = (await describe(rule, rosters))?.inputs ?? [];
  const held = inputs.filter(isSourceInput).map(async ({ name }) => {
    const each = (rule.sources?.[name] ?? []).map((source, index) =>
      mapForms(source, rosters, change, [name, index]),
    );
    return [name, await Promise.all(each)] as const;
  });
  const sources = held.length > 0 ? Object.fromEntries(await Promise.all(held)) : undefined;
  return change({ ...rule, sources }, place, inputs);
}

/** The screen with only what is in sight: no deleted input, and nothing of another mode. */
export async function inSight(screen: Screen, rosters: Rosters): Promise<Screen> {
  const rule = await mapForms(screen.rule, rosters, (each, place, inputs) => {
    const shown = new Set(
      inputs.filter((input) => isInSight(screen, place, input)).map(({ name }) => name),
    );
    const values = only(
      each.values,
      (name, value) =>
        shown.has(name) && value.trim() !== '' && (!isRosterInput(name) || !!rosters(value)),
    );
    const troops = inputs
      .filter(({ kind }) => kind === 'side')
      .flatMap(({ name }) => readTroops(values[name] ?? ''));
    const sheets =
      each.sheets && only(each.sheets, (name) => troops.some(({ unit }) => unit === name));
    return { ...each, values, sheets };
  });
  const options = only(screen.options, (name) => OPTIONS[screen.mode].includes(name));
  return { ...screen, rule, options };
}

/** The values that the mode sets in the rule at `place`. */
function modeValues({ mode, options }: Screen, place: Place, { values }: Rule): Values {
  if (mode === 'roll') return { [ROLL]: options.faces?.trim() ? options.faces : 'random' };
  const [key = '', troop] = (options.input ?? '').split('#');
  const input = key.split('/').at(-1) ?? '';
  if ((mode !== 'sweep' && mode !== 'find') || key !== keyOf(place, input)) return {};
  const range = options.range ?? '';
  if (troop === undefined) return { [input]: range };
  const troops = readTroops(values[input] ?? '');
  const swept = troops.map((each, index) => (index === +troop ? { ...each, count: range } : each));
  return { [input]: writeTroops(swept) };
}

/** The rule as the screen's mode asks it. */
export async function askedRule(screen: Screen, rosters: Rosters): Promise<Rule> {
  const shown = await inSight(screen, rosters);
  return mapForms(shown.rule, rosters, (each, place, inputs) => {
    const own = only(modeValues(screen, place, each), (name) =>
      inputs.some((input) => input.name === name),
    );
    // Of several sweeps the last that is set varies fastest, and is the one that is searched.
    return {
      ...each,
      values: { ...only(each.values, (name) => !Object.hasOwn(own, name)), ...own },
    };
  });
}

/** What a search looks for, as the library takes it. */
export function conditionOf({ mode, options }: Screen): string | undefined {
  const { measure = '', test = '', amount = '' } = options;
  return mode === 'find' ? `${measure} ${test} ${amount}` : undefined;
}
