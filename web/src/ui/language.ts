// Colours and completions for dice programs. The library alone decides what a program means.
import { completeFromList, ifNotIn, snippetCompletion } from '@codemirror/autocomplete';
import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from '@codemirror/language';
import { tags } from '@lezer/highlight';

const KEYWORD =
  /^(output|named|function|result|if|else|loop|over|set|to|input|from|roll|each|bands)$/i;

const CALLS = [
  'absolute ${N}',
  '${SEQUENCE} contains ${N}',
  'count ${VALUES} in ${DICE}',
  'explode ${DIE}',
  'highest ${N} of ${DICE}',
  'lowest ${N} of ${DICE}',
  'middle ${N} of ${DICE}',
  'highest of ${A} and ${B}',
  'lowest of ${A} and ${B}',
  'maximum of ${DIE}',
  'reverse ${SEQUENCE}',
  'sort ${SEQUENCE}',
  'wins of ${A} against ${B}',
  'hits of ${A} against ${B} over ${N}',
  'pool ${A} and ${B}',
  'draw ${N} from ${SEQUENCE}',
  'reroll ${DIE} on ${VALUES}',
];

interface Context {
  inComment: boolean;
  /** Inside square brackets, `over` and `from` are words of a function's name. */
  openCalls: number;
}

function token(stream: StringStream, context: Context): string | null {
  if (context.inComment || stream.eat('\\')) {
    context.inComment = !stream.match(/^[^\\]*\\/);
    if (context.inComment) stream.skipToEnd();
    return 'comment';
  }
  if (stream.match(/^["“][^"”]*["”]?/)) return 'string';
  if (stream.match(/^(\d+(?:[kd][hl]\d*)?|d(?![a-z])|D(?=\d))/)) return 'number';
  if (stream.match(/^[A-Z]?[a-z]+/))
    return context.openCalls === 0 && KEYWORD.test(stream.current()) ? 'keyword' : 'name';
  if (stream.match(/^[A-Z_]+/)) return 'variableName';
  const mark = stream.next();
  if (mark === '[') context.openCalls++;
  if (mark === ']' && context.openCalls > 0) context.openCalls--;
  return null;
}

const completions = CALLS.map((call) =>
  snippetCompletion(call, { label: call.replace(/[${}]/g, '') }),
);

export const dice = [
  StreamLanguage.define<Context>({
    startState: () => ({ inComment: false, openCalls: 0 }),
    token,
    languageData: {
      commentTokens: { block: { open: '\\', close: '\\' } },
      autocomplete: ifNotIn(
        ['comment', 'string', 'number', 'variableName'],
        completeFromList(completions),
      ),
    },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, class: 'code-comment' },
      { tag: tags.string, class: 'code-string' },
      { tag: tags.number, class: 'code-number' },
      { tag: tags.keyword, class: 'code-keyword' },
      { tag: tags.variableName, class: 'code-variable' },
    ]),
  ),
];
