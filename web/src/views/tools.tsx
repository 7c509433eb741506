// The designer's tools, which take any kind of source: compare, duel and fit.
import type { Input, Job, SourceKind } from '../engine/job';
import { Complaint } from '../ui/Complaint';
import { Field, pageInput } from '../ui/Field';
import { SourceForm } from '../ui/SourceForm';
import { SAMPLES } from './samples';
import { type ControlsProps, game, inForce, program, startPanel, type View } from './view';

const MAX_RULES = 6;

const KINDS: Record<SourceKind, string> = {
  program: 'Dice or program',
  saga: 'Dungeon Saga',
  nova: 'Starmada Nova',
  admiralty: 'Starmada Admiralty',
  table: 'Table of chances',
};

const HEALTH = {
  kind: 'whole',
  preset: '3',
  least: '1',
  help: 'A number, or a range such as 3..6.',
};

const DUEL_OPTIONS = [
  pageInput({ ...HEALTH, name: 'first-health', label: "First's health" }),
  pageInput({ ...HEALTH, name: 'second-health', label: "Second's health" }),
  pageInput({
    name: 'simultaneous',
    kind: 'flag',
    label: 'Both strike at once',
    help: 'Otherwise the first strikes first.',
  }),
];

const FIT_OPTIONS = [
  pageInput({
    name: 'sides',
    kind: 'text',
    label: 'Sides to try',
    preset: '4,6,8,10,12,20',
    help: 'The dice that you own, such as 6,10.',
  }),
  pageInput({
    name: 'max-dice',
    kind: 'choice',
    label: 'Most dice',
    preset: '10',
    choices: [1, 2, 3, 4, 5, 6, 8, 10, 15, 20].join('\n'),
    help: 'The most dice that a rule may roll.',
  }),
  pageInput({
    name: 'keep-mean',
    kind: 'flag',
    label: 'Keep the mean',
    help: 'Hold the mean within 2%.',
  }),
];

function Sources({
  panel: { sources },
  set,
  answering,
  name,
  fewest,
}: ControlsProps & { name: (index: number) => string; fewest: number }) {
  return sources.map((source, index) => (
    <fieldset key={index} aria-label={name(index)}>
      <div class="row">
        <h3>{name(index)}</h3>
        <select
          aria-label="Kind of rule"
          value={source.kind}
          onChange={(event) =>
            set({ sources: sources.with(index, SAMPLES[event.currentTarget.value as SourceKind]) })
          }
        >
          {Object.entries(KINDS).map(([kind, title]) => (
            <option value={kind}>{title}</option>
          ))}
        </select>
        {sources.length > fewest && (
          <button
            type="button"
            class="quiet"
            onClick={() => set({ sources: sources.toSpliced(index, 1) })}
          >
            Remove
          </button>
        )}
      </div>
      <SourceForm
        source={source}
        index={index}
        answering={answering}
        hidden={['roll', 'firing-table']}
        onChange={(edited) => set({ sources: sources.with(index, edited) })}
      />
    </fieldset>
  ));
}

/** The tool's own arguments, and any complaint that is no one source's. */
function Options({
  panel: { options },
  set,
  answering: { problem, forms },
  inputs,
}: ControlsProps & { inputs: Input[] }) {
  return (
    <>
      <div class="fields">
        {inputs.map((input) => (
          <Field
            input={input}
            value={options[input.name] ?? ''}
            invalid={problem?.input === input.name}
            onChange={(value) => set({ options: { ...options, [input.name]: value } })}
          />
        ))}
      </div>
      {problem && problem.source === undefined && <Complaint problem={problem} forms={forms} />}
    </>
  );
}

function jobOf(task: Job['task'], inputs: Input[] = []): View['job'] {
  return ({ sources, options }) => ({
    task,
    sources,
    options: Object.fromEntries(inputs.map((input) => [input.name, inForce(input, options)])),
  });
}

export const compare: View = {
  title: 'Compare rules',
  tab: 'Compare',
  start: startPanel([program('3d6'), program('d16+2')]),
  mostSources: MAX_RULES,
  job: jobOf('compare'),
  Controls: (props) => {
    const { sources } = props.panel;
    return (
      <>
        <Options {...props} inputs={[]} />
        <Sources {...props} name={(index) => `Rule ${index + 1}`} fewest={2} />
        {sources.length < MAX_RULES && (
          <button
            type="button"
            onClick={() => props.set({ sources: [...sources, program('2d10')] })}
          >
            Add a rule
          </button>
        )}
      </>
    );
  },
};

export const duel: View = {
  title: 'Fight to the end',
  tab: 'Duel',
  start: startPanel([game('nova', { ...SAMPLES.nova.values, ecm: '2' }), SAMPLES.admiralty], {
    measure: 'first winning',
    options: { 'first-health': '3', 'second-health': '3', simultaneous: 'yes' },
  }),
  job: jobOf('duel', DUEL_OPTIONS),
  Controls: (props) => (
    <>
      <Options {...props} inputs={DUEL_OPTIONS} />
      <Sources {...props} name={(index) => (index === 0 ? 'First' : 'Second')} fewest={2} />
    </>
  ),
};

export const fit: View = {
  title: 'Find a simpler rule',
  tab: 'Fit',
  start: startPanel([SAMPLES.admiralty]),
  job: jobOf('fit', FIT_OPTIONS),
  Controls: (props) => (
    <>
      <Options {...props} inputs={FIT_OPTIONS} />
      <Sources {...props} name={() => 'Rule'} fewest={1} />
    </>
  ),
};
