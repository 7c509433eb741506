// What a search looks at, in the library's words and in the page's.
import type { Values } from '../state/screen';
import type { Facts } from './facts';

const ENDINGS: Values = { first: 'the first wins', second: 'the second wins', both: 'both fall' };

export const TESTS: Values = { '>=': 'at least', '<=': 'at most' };

export function measuresOf(facts: Facts | undefined): Values {
  if (facts?.isFight) return ENDINGS;
  const bands = facts?.bands ?? [];
  const named = bands.flatMap((band, index) =>
    index > 0 && index < bands.length - 1 ? [band, `${band} or more`] : [band],
  );
  const totals = [
    ['mean', 'the mean'],
    ['1 or more', 'the chance of a total or more'],
  ] as const;
  return Object.fromEntries([
    ...named.reverse().map((name) => [name, `the chance of ${name}`] as const),
    ...(facts?.isTest ? totals.toReversed() : totals),
  ]);
}

/** A goal to start from: even odds, or the next whole number above the present mean. */
export function amountFor(measure: string, facts: Facts | undefined): string {
  return measure === 'mean' ? String(Math.floor(facts?.mean ?? 1) + 1) : '50%';
}

/** The library's answer quotes the input and the condition as the command takes them. */
export function inWords(answer: string, condition: string, label: string | undefined): string {
  const [, measure = '', test = '', amount = ''] = /^(.*) ([<>]=) (.*)$/.exec(condition) ?? [];
  const goal = `${TESTS[test] ?? test} ${amount}`;
  const ending = Object.hasOwn(ENDINGS, measure) && ENDINGS[measure];
  const words =
    measure === 'mean' ? `a mean of ${goal}` : `“${ending || measure}” a chance of ${goal}`;
  const worded = answer.replace(`gives ${condition.trim()}`, () => `gives ${words}`);
  return label
    ? worded.replace(/value of .+?(?= (that )?gives )/, () => `value of “${label}”`)
    : worded;
}
