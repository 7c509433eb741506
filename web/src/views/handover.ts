// Takes a rule on to an analysis: "Compare it", "Duel it" and the like.
import { catalogue, type Input, type Listed, type Rosters } from '../ask/library';
import { lackOf } from '../ask/problem';
import { isSourceInput } from '../ask/question';
import { rivalsIn } from '../forms/edits';
import {
  MOST_SOURCES,
  only,
  type Rule,
  same,
  type Screen,
  screenOf,
  type Values,
} from '../state/screen';
import { canFight, takesUnits } from './armies';
import { STAND_INS, startOf } from './starts';

/** The kinds of rule that an input of an analysis may hold. */
export function kindsFor(input: Input): string[] {
  const { games } = catalogue;
  if (input.choices.length === 0) return ['program', ...games.map(({ name }) => name), 'table'];
  const fighting = [
    ...games.filter(({ name, inputs }) => canFight(name, inputs)).map(({ name }) => name),
    'program',
  ];
  return input.choices.flatMap((choice) => (choice === 'rule' ? fighting : [choice]));
}

export function accepts({ name, inputs: own }: Listed, rule: Rule, inputs: Input[]): boolean {
  const input = own.find(isSourceInput);
  // An analysis of just one game has that game's inputs for its own.
  if (!input) return name !== rule.kind && same(own, inputs);
  if (!kindsFor(input).includes(rule.kind)) return false;
  return !takesUnits(input) || canFight(rule.kind, inputs);
}

/** The defender's blow in return, if each unit can take the other's part. */
async function reply(rule: Rule, inputs: Input[], rosters: Rosters): Promise<Rule | undefined> {
  const [first, second] = rivalsIn(inputs) ?? [];
  const [attacker, defender] = [first, second].map((unit) => unit && rule.values[unit.name]);
  if (!first || !second || !attacker || !defender) return undefined;
  // What was typed for one unit, or ticked for this one attack, does not go for the other.
  const shared = only(rule.values, (name) =>
    inputs.some(
      (input) =>
        input.name === name && input.kind !== 'flag' && (!input.group || input.kind === 'sheet'),
    ),
  );
  const values: Values = { ...shared, [first.name]: defender, [second.name]: attacker };
  for (const [name, range] of Object.entries(STAND_INS.get(rule.kind) ?? {}))
    if (await lackOf({ ...rule, values }, name, rosters)) values[name] = range;
  return { ...rule, values };
}

/** The rule against the blow in return, or else against itself. */
async function duelOf(
  start: Rule,
  sides: [Input, Input],
  rule: Rule,
  inputs: Input[],
  rosters: Rosters,
): Promise<Rule> {
  const answer = await reply(rule, inputs, rosters);
  const sources = { [sides[0].name]: [rule], [sides[1].name]: [answer ?? rule] };
  // With no health typed, each unit has its own.
  const own = { ...start, values: {}, sources };
  return answer && !(await lackOf(own, 'health', rosters)) ? own : { ...start, sources };
}

/** The analysis's screen once it holds the rule. `present` is that screen now, if it has been used. */
export async function onward(
  analysis: Listed,
  present: Screen | undefined,
  rule: Rule,
  inputs: Input[],
  rosters: Rosters,
): Promise<Screen> {
  const [first, second] = analysis.inputs.filter(isSourceInput);
  const start = startOf(analysis.name);
  if (!first) return screenOf({ ...rule, kind: analysis.name, output: undefined });
  if (second) return screenOf(await duelOf(start, [first, second], rule, inputs, rosters));
  if (first.kind === 'source') return screenOf({ ...start, sources: { [first.name]: [rule] } });
  // The rule joins those being compared. On its own it gets a copy, to be changed.
  const held = (present?.rule.sources?.[first.name] ?? []).filter(
    (each, index, all) =>
      !same(each, rule) && !all.slice(0, index).some((other) => same(other, each)),
  );
  const rules = [...held.slice(1 - MOST_SOURCES), rule];
  return screenOf({ ...start, sources: { [first.name]: rules.length > 1 ? rules : [rule, rule] } });
}
