// What else changes when one part of a rule does, so that nothing typed for an earlier unit, weapon
// or program lingers over the new one.
import type { Input } from '../ask/library';
import { isNumber } from '../ask/question';
import { only, type Rule, same, type Values } from '../state/screen';
import { startOf } from '../views/starts';

/** Whether `by` gives `input` its value: a unit or a pasted weapon its stats, a distance the range. */
function supplies(by: Input, input: Input): boolean {
  if (by.kind === 'unit') return input !== by && input.group === by.group && input.kind !== 'sheet';
  return input.from === by.name;
}

export function withValue(
  rule: Rule,
  inputs: Input[],
  input: Input,
  value: string,
  inForce?: Values,
): Rule {
  const cleared = value === '' ? [] : inputs.filter((other) => supplies(input, other));
  const supplier = inputs.find(({ name }) => name === input.from);
  if (supplier && value !== '') {
    const isExample = rule.values[supplier.name] === startOf(rule.kind).values[supplier.name];
    // A number that the example has no value for describes something else than the example.
    const isNew = isExample && isNumber(input) && inForce && !Object.hasOwn(inForce, input.name);
    if (isNumber(supplier)) cleared.push(supplier);
    else if (isNew) cleared.push(supplier, ...inputs.filter((other) => supplies(supplier, other)));
  }
  const kept = only(rule.values, (name) => !cleared.some((other) => other.name === name));
  return { ...rule, values: only({ ...kept, [input.name]: value }, (_, text) => text !== '') };
}

/** A shorthand has no field of its own, so its values go to the fields that it stands for. */
export function withShorthand(rule: Rule, { choices }: Input, text: string): Rule {
  const parts = text
    .split(',')
    .map((part, index): [string, string] => [choices[index] ?? '', part]);
  return { ...rule, values: { ...rule.values, ...Object.fromEntries(parts) } };
}

/** A rule's two units, if each can take the other's part. */
export function rivalsIn(inputs: Input[]): [Input, Input] | undefined {
  const [first, second] = inputs.filter(({ kind }) => kind === 'unit');
  return first && second && same(first.choices, second.choices) ? [first, second] : undefined;
}

/** If `other` was the blow in return for `before`, it takes the units of `after` and stays so. */
export function inReply(other: Rule, before: Rule, after: Rule, inputs: Input[]): Rule {
  const rivals = rivalsIn(inputs);
  if (!rivals || other.kind !== before.kind || other.text !== before.text) return other;
  const pairs = [rivals, [rivals[1], rivals[0]]] as const;
  if (pairs.some(([own, theirs]) => before.values[own.name] !== other.values[theirs.name]))
    return other;
  return pairs
    .filter(([{ name }]) => before.values[name] !== after.values[name])
    .reduce(
      (rule, [own, theirs]) => withValue(rule, inputs, theirs, after.values[own.name] ?? ''),
      other,
    );
}

/** The default that a program declares for each input. */
function defaultsIn(text: string): Map<string, string> {
  const declarations = text.matchAll(/\binput\s+([A-Z_.]+)\s*:\s*("[^"]*"|\S*)/g);
  return new Map(Array.from(declarations, ([, name = '', preset = '']) => [name, preset]));
}

/** An edit keeps the values of the inputs that it left alone, and a new program keeps none. */
export function withText(rule: Rule, text: string, isNew: boolean): Rule {
  const [before, after] = [defaultsIn(rule.text ?? ''), defaultsIn(text)];
  const values = isNew ? {} : only(rule.values, (name) => before.get(name) === after.get(name));
  const output = !isNew && /^output \d+$/.test(rule.output ?? '') ? rule.output : undefined;
  const isNamed = !isNew && rule.output !== undefined && text.includes(rule.output);
  return { ...rule, text, values, output: isNamed ? rule.output : output };
}
