// What may be typed next in a dice program. The functions and their help come from the reference.
import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from '@codemirror/autocomplete';
import functions from 'manual:functions';

function snippet(
  template: string,
  detail: string,
  label = template.replace(/\$\{(.*?)\}/g, '$1'),
): Completion {
  return snippetCompletion(template, { label, detail });
}

const STATEMENTS = [
  snippet('output ${}', 'Show the odds of a value', 'output'),
  snippet('roll ${X}: ${2d6}', 'Roll once, and name the total'),
  snippet('roll each ${DICE}: ${5d6}', 'Roll once, and keep the dice apart'),
  snippet('input ${N}: ${3} from ${1} to ${10}', 'A number that the form sets'),
  snippet('if ${TEST} { ${} }', 'Only if the test passes', 'if TEST { }'),
  snippet('loop ${N} over {${1..6}} { ${} }', 'Repeat for each item', 'loop N over {1..6} { }'),
  snippet('function: ${name} ${X}:n {\n  result: ${}\n}', 'Name a step', 'function: name X:n { }'),
  snippet('result: ${}', "A function's answer", 'result:'),
  snippet('draw ${CARD} from ${DECK}', 'One card falls, and leaves the deck'),
  snippet('choose ${X} from ${OPTIONS} for most', 'The player picks what is best'),
  snippet('named "${Name}"', 'Give an output a name'),
  snippet('bands {${0}: "${miss}", ${1}: "${hit}"}', "Name an output's results"),
];

/** They are offered in this order, after the user's own names. */
const DICE = [
  snippet('${3}d${6}', 'Dice, added up'),
  snippet('${4}d${6}kh${3}', 'Keep the highest; kl keeps the lowest'),
  snippet('${8}d${6}cs>=${5}', 'Count the dice that pass'),
  snippet('${3}d${6}!', 'Each top face adds another die'),
  snippet('${2}d${6}ro<=${2}', 'Reroll those that pass, once'),
  snippet('d{${0, 0, 1, 2}}', 'A die with faces of your own'),
].map((dice, index, all) => ({ ...dice, boost: all.length - index }));

/** Each call, as it is written outside brackets and just after an opening one. */
function callOf(call: string, detail: string, opening: string, closing: string): Completion {
  const blanks = call.replace(/[A-Z][A-Z_]*/g, '$${$&}');
  return { ...snippet(opening + blanks + closing, detail, call), displayLabel: `[${call}]` };
}

function callsIn(text: string): { call: string; help: string }[] {
  return Array.from(text.matchAll(/\bfunction\s*:([^{]+)\{/g), ([, name = '']) => ({
    call: name
      .replace(/\s*:\s*[nsd]\b/g, '')
      .trim()
      .replace(/\s+/g, ' '),
    help: 'Your own function',
  }));
}

function variablesIn(text: string): Completion[] {
  const names = text.match(/\b[A-Z][A-Z_.]*(?=\s*:|\s+(?:over|from)\b)/g) ?? [];
  return [...new Set(names)].map((label) => ({
    label,
    detail: 'Your own name',
    boost: DICE.length + 1,
  }));
}

/** A value is due after a sign, an opening bracket, or a word such as `output` or `in`. */
const VALUE_DUE = /(?:[-+*/^=<>&|@#:,(]|\b(?:output|if|over|from|of|in|and|on|against))[ \t]*$/;

/** `isAsked` says that the user opened the list, and `isOpen` that it is already showing. */
function offers(
  context: CompletionContext,
  isAsked: boolean,
  isOpen: boolean,
): CompletionResult | null {
  const { state, pos } = context;
  // Without this, CodeMirror shows the old list, which ignores taps, until the typing pauses.
  const update: CompletionResult['update'] = (_list, _from, _to, next) =>
    offers(next, isAsked, true);
  const word = context.matchBefore(/\[ *[a-z ]*|[A-Za-z_.]*/);
  const from = word?.from ?? pos;
  const before = state.sliceDoc(state.doc.lineAt(pos).from, from);
  const text = state.doc.toString();
  const calls = [...callsIn(text), ...functions];

  if (word?.text.startsWith('[') && !/\b(?:of|in|and|on|against|from) $/.test(word.text)) {
    const closing = state.sliceDoc(pos, pos + 1) === ']' ? '' : ']';
    return {
      from: from + 1,
      options: calls.map(({ call, help }) => callOf(call, help, '', closing)),
      update,
    };
  }
  const inCall = word?.text.startsWith('[') ?? false;
  const isDue = inCall || VALUE_DUE.test(before);
  // Unasked, the list opens only where it will not be in the way of dice being typed.
  const wordStart = isOpen ? /^[A-Za-z]/ : /^[A-Za-z]{2}/;
  const isWord = wordStart.test(word?.text ?? '') && !/\d$/.test(before);
  const isGap = isDue && (inCall || (!word?.text && /[a-z:] $/.test(before)));
  if (!isAsked && !isWord && !isGap) return null;
  const values = [
    ...variablesIn(text),
    ...DICE,
    ...calls.map(({ call, help }) => callOf(call, help, '[', ']')),
  ];
  return {
    from: inCall ? pos : from,
    options: isDue ? values : [...STATEMENTS, ...(before.trim() ? [] : values)],
    update,
  };
}

export function complete(context: CompletionContext): CompletionResult | null {
  return offers(context, context.explicit, false);
}
