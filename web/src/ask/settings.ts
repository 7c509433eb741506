// What a program's `set` statements say of fights, which its table of inputs does not.
import type { Rule } from '../state/screen';
import { programOf } from './library';

/** What follows `set "NAME" to`, outside comments. */
function setting(rule: Rule, name: string): string | undefined {
  const code = programOf(rule).replace(/("[^"]*")|\\[^\\]*\\/g, '$1');
  return new RegExp(`\\bset\\s*"${name}"\\s*to\\s*(.*)`, 'i').exec(code)?.[1];
}

/** The name of the output that an attack deals, if the rule says. */
export function outputInFight(rule: Rule): string | undefined {
  return /^"([^"]*)"/.exec(setting(rule, 'output in a fight') ?? '')?.[1];
}

/** Whether a unit's health is the total of some of its stats, and needs no column. */
export function addsUpHealth(rule: Rule): boolean {
  return setting(rule, 'health in a fight') !== undefined;
}
