// The units that an analysis of armies starts with, for any rule that has an attacker and a defender.
import { withTroopRenamed, writeTroops } from '../ask/army';
import { headingOf, isHealthHeading, isStat } from '../ask/columns';
import { type Input, type Listed, listed, plainLabel } from '../ask/library';
import { addsUpHealth } from '../ask/settings';
import {
  isRosterInput,
  mapRules,
  mapValues,
  only,
  type Rows,
  type Rule,
  rulesIn,
  same,
  type Values,
} from '../state/screen';
import type { Change, Store } from '../state/store';
import { SAMPLE_SHEETS, startOf } from './starts';

/** Whether the analysis supplies the rule's units itself, as a battle does. */
export function takesUnits({ choices }: Input): boolean {
  return choices.includes('rule');
}

export function canFight(kind: string, inputs: Input[]): boolean {
  return SAMPLE_SHEETS.has(kind) || inputs.filter((input) => input.kind === 'unit').length === 2;
}

/** A roster with a column for each stat of a group, or of all, and two units to edit. */
export function firstRows(inputs: Input[], group: string, values: Values): Rows {
  const columns = new Map<string, string>();
  for (const stat of inputs.filter(isStat)) {
    const { name, default: preset, choices, least } = stat;
    const heading = headingOf(stat);
    if (heading === 'taken' || (group && stat.group !== group) || columns.has(heading)) continue;
    const typed = /^[^,.]+$/.test(values[name] ?? '') ? values[name] : undefined;
    columns.set(heading, typed ?? (preset || (choices[0] ?? String(Math.max(2, Number(least))))));
  }
  return [
    ['name', ...columns.keys()],
    ...['Unit A', 'Unit B'].map((name) => [name, ...columns.values()]),
  ];
}

/** A first roster for a fight: a row is one model, and shows the health and points to change. */
function fightingRows([headings = [], ...units]: Rows, rule: Rule): Rows {
  const added = Object.entries({ health: '3', points: '10' }).filter(([name]) =>
    name === 'health'
      ? !addsUpHealth(rule) && !headings.some(isHealthHeading)
      : !headings.includes(name),
  );
  return [
    [...headings, ...added.map(([heading]) => heading)],
    ...units.map((cells) => [
      ...cells.map((cell, x) => (headings[x] === 'models' ? '1' : cell)),
      ...added.map(([, value]) => value),
    ]),
  ];
}

/** The name of a stored roster with just these rows, or else a free name for them. */
export function nameFor(store: Store, rows: Rows): string {
  const stored = store.all('roster').find(([, other]) => same(other, rows));
  return stored?.[0] ?? store.freeName('roster', 'My units');
}

/** The roster with which this kind of rule last fought or was priced, if it has these headings. */
function rosterInUse(store: Store, kind: string, headings: string[]): Rows | undefined {
  return store
    .all('screen')
    .filter(([, { rule }]) => rulesIn(rule)[1]?.kind === kind)
    .map(([, { rule }]) => store.get('roster', rule.values.roster ?? ''))
    .find((rows) => rows?.[0]?.[0] === 'name' && headings.every((each) => rows[0]?.includes(each)));
}

/** The rule, with a unit of this roster under its new name wherever it is picked or in a side. */
export function withUnitRenamed(rule: Rule, roster: string, from: string, to: string): Rule {
  return mapRules(rule, (each) => {
    if (!Object.values(only(each.values, isRosterInput)).includes(roster)) return each;
    const sides = listed(each.kind)?.inputs.filter(({ kind }) => kind === 'side') ?? [];
    const values = mapValues(each.values, (value, name) => {
      if (sides.some((side) => side.name === name)) return withTroopRenamed(value, from, to);
      return value === from && !isRosterInput(name) ? to : value;
    });
    return { ...each, values };
  });
}

/** The analysis with the rule in it and two sides that can fight, and any roster that they need. */
export function withArmies(
  store: Store,
  analysis: Listed,
  rule: Rule,
  inputs: Input[],
): [Rule, Change[]] {
  const holder = analysis.inputs.find(takesUnits)?.name ?? '';
  const sides = analysis.inputs.filter(({ kind }) => kind === 'side');
  const units = inputs.filter(({ kind }) => kind === 'unit');
  const own = only(rule.values, (name) =>
    inputs.some(
      (each) =>
        each.name === name && !each.group && !each.from && !each.position && !isRosterInput(name),
    ),
  );
  const made = (values: Values, sheets?: Values): Rule => ({
    kind: analysis.name,
    values,
    sheets,
    sources: { [holder]: [{ ...rule, values: own, output: undefined }] },
  });
  /** A unit on each of two sides. A single side lists units, and may be left to mean them all. */
  const facing = (names: (string | undefined)[]): Values =>
    sides.length === 2
      ? Object.fromEntries(
          sides.map(({ name }, index) => [
            name,
            writeTroops([{ count: '1', unit: names[index] ?? names[0] ?? '' }]),
          ]),
        )
      : {};

  const sheets = SAMPLE_SHEETS.get(rule.kind);
  if (sheets) {
    const names = Object.keys(sheets);
    const listing = sides.map(({ name }): [string, string] => [name, names.join(', ')]);
    return [made({ ...Object.fromEntries(listing), ...facing(names) }, sheets), []];
  }
  const { roster } = rule.values;
  const named = units.map(({ name, choices }, index) => rule.values[name] ?? choices[index]);
  const isUntouched = units.every(({ name }) =>
    [undefined, startOf(rule.kind).values[name]].includes(rule.values[name]),
  );
  if (roster) return [made({ roster, ...facing(named) }), []];
  if (!isUntouched && sides.length === 2) return [made(facing(named)), []];
  const start = startOf(analysis.name);
  if (start.sources?.[holder]?.[0]?.kind === rule.kind) return [made(start.values), []];

  const fresh = firstRows(inputs, '', rule.values);
  const rows = rosterInUse(store, rule.kind, fresh[0] ?? []) ?? fightingRows(fresh, rule);
  const name = nameFor(store, rows);
  return [
    made({ roster: name, ...facing(rows.slice(1).map(([unit]) => unit)) }),
    [['roster', name, rows]],
  ];
}

/** Says which of the rule's values have no part in what `withArmies` made of it, if any. */
export function leftBehind(
  rule: Rule,
  inputs: Input[],
  armies: Rule,
  changes: Change[],
): string | undefined {
  const [headings = [], cells = []] = changes.find((change) => change[0] === 'roster')?.[2] ?? [];
  const kept = { ...armies.values, ...rulesIn(armies)[1]?.values };
  const lost = inputs.flatMap((input) => {
    const { name, kind, group } = input;
    const value = rule.values[name];
    const carried = [
      kept[name],
      startOf(rule.kind).values[name],
      cells[headings.indexOf(headingOf(input))],
    ];
    if (value === undefined || kind === 'unit' || carried.includes(value)) return [];
    const label = plainLabel(input);
    if (kind === 'paste' || kind === 'sheet') return [label];
    const owner = inputs.find((unit) => unit.name === group);
    return [
      `${label} ${value}${owner ? ` (${rule.values[owner.name] ?? owner.label.toLowerCase()})` : ''}`,
    ];
  });
  if (lost.length === 0) return undefined;
  const home = armies.sheets
    ? 'on its sheet'
    : armies.values.roster
      ? 'in the roster'
      : 'in the game';
  return `Not carried over: ${lost.join(', ')}. Here each unit fights with the stats that it has ${home}.`;
}
