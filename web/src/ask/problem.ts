// An error of the library, with the rule and the input on the screen that it is about.
import { OddsmithError, type Problem as Refusal } from 'oddsmith';
import { isRosterInput, only, type Rule } from '../state/screen';
import { factsOf } from './facts';
import { engines, type Rosters, sourceOf } from './library';
import type { Place } from './question';

export interface Problem extends Omit<Refusal, 'path'> {
  rule: Place;
  /** The input at fault, or the name of a unit's stat sheet. */
  input?: string;
}

/** What a rule lacks is found before any dice are rolled, so a look for it can be this short. */
const GLANCE_SECONDS = 0.2;

/** Why the rule cannot be run without a value for this input, if that is so. */
export async function lackOf(
  rule: Rule,
  input: string,
  rosters: Rosters,
): Promise<string | undefined> {
  const bare = { ...rule, values: only(rule.values, (name) => name !== input) };
  const how = { seed: 0, outcomes: false, timeLimit: GLANCE_SECONDS };
  const error = await engines.forms.run(sourceOf(bare, rosters), how).catch((why: unknown) => why);
  const isLacking =
    error instanceof OddsmithError && error.fixes.some(({ option }) => option === input);
  return isLacking ? error.message : undefined;
}

/** An analysis that fails as it runs does not say in which of its rules, so each is tried alone. */
async function culprit(
  error: OddsmithError,
  held: [Place, Rule][],
  rosters: Rosters,
  signal: AbortSignal,
): Promise<Place> {
  if (error.status !== 'input' && error.status !== 'usage') return [];
  const wanted = error.fixes.filter(({ option }) => option === 'output').map(({ value }) => value);
  const [[onlyPlace] = [], other] = held;
  if (
    onlyPlace &&
    !other &&
    (error.place ? error.fixes.some(({ source }) => source) : wanted.length > 0)
  )
    return onlyPlace;
  for (const [place, rule] of held) {
    const isAtFault = await engines.hints
      .run(sourceOf(rule, rosters), { seed: 0, signal, outcomes: false })
      .then(
        (report) => wanted.length > 0 && factsOf(report).outputs.length > 1,
        (own: unknown) => own instanceof OddsmithError && error.message.includes(own.message),
      );
    if (isAtFault) return place;
  }
  return [];
}

export async function problemOf(
  error: unknown,
  rule: Rule,
  rosters: Rosters,
  signal: AbortSignal,
): Promise<Problem> {
  if (!(error instanceof OddsmithError))
    return {
      status: 'limit',
      message: String(error),
      hint: 'reload the page',
      fixes: [],
      rule: [],
    };
  const { path, ...refusal } = error.toJSON();
  const names = path.filter((step) => typeof step === 'string');
  const [first, second] = names;
  const sources = Object.entries(rule.sources ?? {});
  if (first !== undefined && sources.some(([name]) => name === first))
    return {
      ...refusal,
      rule: [first, path.find((step) => typeof step === 'number') ?? 0],
      input: second,
    };
  if (first !== undefined) return { ...refusal, rule: [], input: first };
  // A fault in the analysis's own roster or stat sheets may show only as it runs.
  const file = refusal.place?.source ?? '';
  const isOwn =
    Object.hasOwn(rule.sheets ?? {}, file) || (isRosterInput(file) && file in rule.values);
  if (isOwn) return { ...refusal, rule: [], input: file };
  const held = sources.flatMap(([name, rules]) =>
    rules.map((each, index): [Place, Rule] => [[name, index], each]),
  );
  return { ...refusal, rule: await culprit(error, held, rosters, signal) };
}
