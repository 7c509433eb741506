// What the forms learn from a report. The answer itself is laid out by the library.
import { OddsmithError } from 'oddsmith';
import type { Values } from '../state/screen';
import { type AttackString, attackStrings, type StringColumn } from './strings';

type Setting = string | number | bigint | boolean;

/** The part of the JSON report that is read here. */
interface Report {
  results: {
    name: string;
    series: string;
    inputs: Record<string, Setting>;
    bands?: { name: string }[];
    mean?: number;
    min?: number;
    max?: number;
  }[];
  duels?: { first_health: number; second_health: number }[];
  arcs?: { arc: string }[];
  fits?: Fitted[];
  roll?: RollStep[];
  string?: StringColumn[];
}

/** A pair of Dungeon Saga dice, or a die alone. */
export interface RollStep {
  attack?: number;
  defence?: number;
  discarded: boolean;
  hit: boolean;
  verdict: string;
}

export interface Fitted {
  rule: string;
  expression: string;
}

/** Stands for the value of an input that differs among the results. */
export const VARIES = 'varies';

export interface Facts {
  /** The value that all results share for an input, to stand in its empty field. */
  inForce: Values;
  /** Every value that an input has among the results, or that it could pick from a paste. */
  seen: Map<string, string[]>;
  /** The results that differ by more than a sweep. */
  outputs: string[];
  /** The first result's named results, from the least. */
  bands: string[];
  /** The first result's mean, and whether that result is only yes or no. */
  mean: number;
  isTest: boolean;
  isFight: boolean;
  fits: Fitted[];
  roll: RollStep[];
  strings: AttackString[];
}

export function factsOf(report: unknown): Facts {
  const { results, duels, arcs, fits = [], roll = [], string = [] } = report as Report;
  // The library gives each roll as a certainty, which would be drawn as if it were the odds.
  if (results.length > 1 && results[0]?.inputs.roll !== undefined) {
    throw new OddsmithError({
      status: 'usage',
      message: 'a roll needs one attacker and one defender',
      hint: 'name both, and give single numbers in place of ranges or lists',
    });
  }
  const seen = new Map<string, Set<string>>();
  // A duel's healths, which may be its units' own, are in its table and not in its results.
  const healths = (duels ?? []).map((fight) => ({
    'first-health': fight.first_health,
    'second-health': fight.second_health,
  }));
  for (const inputs of [...results.map((result) => result.inputs), ...healths]) {
    for (const [name, value] of Object.entries(inputs)) {
      const text = typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value);
      seen.set(name, (seen.get(name) ?? new Set<string>()).add(text));
    }
  }
  const lists = [...seen].map(([name, values]): [string, string[]] => [name, [...values]]);
  // An input that is not the same throughout has no one value, and its default would be untrue.
  const shared = lists.map(([name, [first = '', second]]): [string, string] => [
    name,
    second === undefined ? first : VARIES,
  ]);
  return {
    // The bank of a weapon that was converted to Nova is not among its own arcs.
    inForce: { ...Object.fromEntries(shared), ...(arcs && { bank: 'all' }) },
    seen: new Map(arcs ? [...lists, ['bank', arcs.map(({ arc }) => arc)]] : lists),
    outputs: [...new Set(results.map(({ series }) => series))],
    bands: results[0]?.bands?.map(({ name }) => name) ?? [],
    mean: results[0]?.mean ?? 0,
    isTest: results[0]?.min === 0 && results[0].max === 1,
    isFight: duels !== undefined,
    fits,
    roll,
    strings: attackStrings(
      string,
      results.map(({ inputs }) => inputs),
    ),
  };
}
