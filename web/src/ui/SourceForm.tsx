// The form of one source, made from its model's table of inputs.
import type { ComponentChildren } from 'preact';
import type { Input, Source } from '../engine/job';
import { Complaint } from './Complaint';
import { Editor } from './Editor';
import { Field, pageInput } from './Field';
import type { Answering } from './useAnswer';

interface Props {
  source: Source;
  /** Its place among the job's sources. */
  index: number;
  answering: Answering;
  onChange: (source: Source) => void;
  /** Inputs that the view has no use for, or sets itself. */
  hidden?: string[];
  /** The inputs in plain sight. Unless given, they are the game's usual ones. */
  shown?: string[];
  children?: ComponentChildren;
}

/** A game's other inputs wait under "More options". */
const USUAL: Partial<Record<Source['kind'], string[]>> = {
  saga: [
    'attacker',
    'defender',
    'attack',
    'defence',
    'armour',
    'table',
    'outnumbered',
    'rear',
    'injured',
  ],
  nova: ['battery', 'bank', 'ecm', 'range', 'shields'],
  admiralty: ['weapon', 'shields', 'range', 'armour-plating'],
};

/** Naming a unit brings its own stats, in place of any typed for the unit before. */
const STATS: Partial<Record<string, string[]>> = {
  attacker: ['attack'],
  defender: ['defence', 'armour', 'table'],
};

const TABLE = pageInput({
  name: 'table',
  kind: 'sheet',
  label: 'Outcomes and their chances',
  help: 'An outcome and its chance on each line, as CSV or copied from a spreadsheet.',
});

/** Such text comes first, with any fault in it just below. */
function isPasted({ kind }: Input): boolean {
  return kind === 'paste' || kind === 'sheet';
}

function withValue(source: Source, name: string, value: string): Source {
  const replaced = source.kind === 'saga' && value !== '' ? (STATS[name] ?? []) : [];
  const entries = Object.entries({ ...source.values, [name]: value });
  return {
    ...source,
    values: Object.fromEntries(
      entries.filter(([key, text]) => text !== '' && !replaced.includes(key)),
    ),
  };
}

export function SourceForm({
  source,
  index,
  answering,
  onChange,
  hidden = [],
  shown = USUAL[source.kind],
  children,
}: Props) {
  const { forms, display, question } = answering;
  const alone = question.job.task === 'run';
  const problem = alone || answering.problem?.source === index ? answering.problem : undefined;
  const form = forms[index];
  const inputs =
    form?.kind === source.kind ? form.inputs.filter(({ name }) => !hidden.includes(name)) : [];
  const more = inputs.filter(({ name }) => shown && !shown.includes(name));
  const plain = inputs.filter((input) => !more.includes(input));
  const changed = more.filter(({ name, kind }) => kind !== 'sheet' && source.values[name]).length;
  const setText = (text: string) => onChange({ ...source, text });
  const complaint = problem && <Complaint problem={problem} forms={forms} />;

  const field = (input: Input) => (
    <Field
      key={input.name}
      input={{ ...input, label: input.label || input.name }}
      value={source.values[input.name] ?? ''}
      inForce={alone && source.kind !== 'program' ? display?.inForce[input.name] : undefined}
      invalid={problem?.input === input.name}
      slider={source.kind === 'program'}
      onChange={(value) => onChange(withValue(source, input.name, value))}
    />
  );
  const fields = (some: Input[]) => (
    <>
      <div class="fields">{some.filter(({ kind }) => kind !== 'flag').map(field)}</div>
      <div class="chips">{some.filter(({ kind }) => kind === 'flag').map(field)}</div>
    </>
  );

  return (
    <>
      {source.kind === 'program' && (
        <Editor label="Dice program" text={source.text} problem={problem} onChange={setText} />
      )}
      {source.kind === 'table' && (
        <Field input={TABLE} value={source.text} invalid={Boolean(problem)} onChange={setText} />
      )}
      {plain.filter(isPasted).map(field)}
      {problem?.place && complaint}
      {children}
      {fields(plain.filter((input) => !isPasted(input)))}
      {!problem?.place && complaint}
      {more.length > 0 && (
        <details>
          <summary>More options{changed > 0 && <span class="badge">{changed} set</span>}</summary>
          {fields(more)}
          <p class="remark">Any number can be a range, such as 2..5, or a list, such as 2,4,6.</p>
        </details>
      )}
    </>
  );
}
