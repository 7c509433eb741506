// The stats that are in force while some group stands for every unit of a roster. A report of
// matchups lists none, and their defaults would be untrue.
import { isHeadingOf, isStat } from '../ask/columns';
import { VARIES } from '../ask/facts';
import type { Input } from '../ask/library';
import { only, type Rule, type Values } from '../state/screen';
import { useFacts, useForm } from './form';

/** By the name of each stat: its value, VARIES, or '' until it is known. */
export function useRosterStats(rule: Rule, inputs: Input[], isWanted: boolean): Values {
  const { screen, rosters } = useForm();
  const rosterOf = (group: string) =>
    rosters(rule.values[`${group}-roster`] ?? rule.values.roster ?? '');
  const units = isWanted ? inputs.filter(({ kind }) => kind === 'unit') : [];
  const unnamed = units.filter(
    ({ name }) => rosterOf(name) && (screen.mode === 'grid' || !rule.values[name]?.trim()),
  );
  // Any one of the matchups tells the stats of the unit that is named.
  const firsts = unnamed.map(({ name, choices }): [string, string] => [name, choices[0] ?? '']);
  const known = only(rule.values, (name) => inputs.some((input) => input.name === name));
  const matchup = useFacts(
    unnamed.length > 0 && unnamed.length < units.length
      ? { ...rule, values: { ...known, ...Object.fromEntries(firsts) } }
      : undefined,
    rosters,
  );
  if (unnamed.length === 0) return {};
  const stats = inputs.filter(isStat).flatMap((stat): [string, string][] => {
    if (!unnamed.some(({ name }) => name === stat.group))
      return [[stat.name, matchup ? (matchup.inForce[stat.name] ?? stat.default) : '']];
    const hasColumn = rosterOf(stat.group)?.some((row) =>
      row.some((cell) => isHeadingOf(stat, cell)),
    );
    // Only a program's columns are sure to be headed by the names of its stats.
    const isUsual =
      stat.optional && !hasColumn && (stat.name.includes('.') || stat.kind === 'flag');
    return isUsual ? [] : [[stat.name, VARIES]];
  });
  return Object.fromEntries(stats);
}
