// The ways of asking a screen's question, and what each of them needs to know.
import { readTroops } from '../ask/army';
import { describe, type Input, plainLabel, type Rosters } from '../ask/library';
import {
  canSweep,
  hasTwoSides,
  isNumber,
  isSourceInput,
  keyOf,
  type Place,
  ROLL,
} from '../ask/question';
import { amountFor, measuresOf, TESTS } from '../ask/search';
import { useLoaded } from '../ask/useLoaded';
import { type Mode, rosterNames, type Rule, type Values } from '../state/screen';
import { useSession } from '../state/session';
import { Pairing } from '../ui/Pairing';
import { Segments } from '../ui/Segments';
import { drawSeed, isStale } from '../ui/useAnswer';
import { firstRows, nameFor } from '../views/armies';
import { SAMPLE_ROSTER } from '../views/starts';
import { Field, pageInput } from './Field';
import { useForm } from './form';

/** An input that can be swept. */
export interface Target {
  key: string;
  label: string;
  /** The range to try at first. */
  range: string;
}

/** How many values a new sweep has, where the input's range is wider. */
const SPAN = 8;

function rangeOf({ least, most, default: preset }: Input, typed = ''): string {
  const [low, high] = [Number(least || 0), Number(most || Infinity)];
  if (high - low <= SPAN) return `${low}..${high}`;
  const from = Math.max(low, Math.min(1, high), (parseInt(typed || preset) || 0) - SPAN / 2);
  return `${from}..${Math.min(high, from + SPAN - 1)}`;
}

async function targetsIn(
  rule: Rule,
  rosters: Rosters,
  place: Place = [],
  owner = '',
): Promise<Target[]> {
  if (!canSweep(rule.kind)) return [];
  const inputs = (await describe(rule, rosters))?.inputs ?? [];
  // What waits under "More options" is the last to be offered.
  const usualFirst = inputs.toSorted((a, b) => Number(a.rare) - Number(b.rare));
  const each = usualFirst.map(async (input): Promise<Target[]> => {
    const { name, kind } = input;
    // Two units may have stats of one name.
    const isShared = inputs.some((other) => other !== input && other.label === input.label);
    const unit = inputs.find((other) => isShared && other.name === input.group);
    const own = rule.kind === 'program' ? input.label : plainLabel(input);
    const label = unit ? `${unit.label}: ${own}` : own;
    if (isNumber(input)) {
      const range = rangeOf(input, rule.values[name]);
      return [{ key: keyOf(place, name), label: owner + label, range }];
    }
    if (kind === 'choice' && !input.rare)
      return [{ key: keyOf(place, name), label: owner + label, range: input.choices.join(',') }];
    if (kind === 'side' && hasTwoSides(inputs)) {
      return readTroops(rule.values[name] ?? '').map(({ unit }, index) => ({
        key: `${name}#${index}`,
        label: `Number of ${unit} (${label.toLowerCase()})`,
        range: '1..12',
      }));
    }
    const held = (isSourceInput(input) && rule.sources?.[name]) || [];
    const lists = held.map((source, index) =>
      targetsIn(
        source,
        rosters,
        [name, index],
        kind === 'sources' ? `Rule ${index + 1}: ` : `${label}: `,
      ),
    );
    return (await Promise.all(lists)).flat();
  });
  const all = (await Promise.all(each)).flat();
  // The screen's own numbers come before those of the rules that it holds.
  return all.sort((a, b) => Number(a.key.includes('/')) - Number(b.key.includes('/')));
}

export function useTargets(rule: Rule, rosters: Rosters): Target[] {
  const key = JSON.stringify([rule, rosterNames(rule).map(rosters)]);
  return useLoaded(key, () => targetsIn(rule, rosters)).value ?? [];
}

const TOTAL = /^(-?\d*) or more$/;

export function ModeChoice({ inputs, targets }: { inputs: Input[]; targets: Target[] }) {
  const { store } = useSession();
  const { screen, set, answering, rosters } = useForm();
  const has = (kind: string, name?: string) =>
    inputs.some((input) => input.kind === kind && (name ?? input.name) === input.name);
  const offered: [Mode, string, boolean][] = [
    ['odds', 'Odds', true],
    ['sweep', 'Sweep', targets.length > 0],
    ['find', 'Find', targets.length > 0],
    ['grid', 'Grid', has('unit')],
    ['roll', 'Roll', has('text', ROLL)],
  ];
  const shown = offered.filter(([mode, , isOffered]) => isOffered || mode === screen.mode);

  const choose = (mode: Mode) => {
    const { key = '', range = '' } = targets[0] ?? {};
    const [measure = 'mean'] = Object.keys(measuresOf(answering.facts));
    const isKnown = targets.some((target) => target.key === screen.options.input);
    const options = {
      ...(mode === 'find' && { measure, test: '>=', amount: amountFor(measure, answering.facts) }),
      ...(mode === 'roll' && { seed: String(drawSeed()) }),
      ...screen.options,
      ...(!isKnown && { input: key, range }),
    };
    set({ mode, options, rule: mode === 'grid' ? withRoster(screen.rule) : screen.rule });
  };
  /** A grid is of a roster's units, so it starts one if there is none. */
  const withRoster = (rule: Rule): Rule => {
    if (rosterNames(rule).some(rosters)) return rule;
    if (rule.kind === SAMPLE_ROSTER.kind)
      return { ...rule, values: { ...rule.values, roster: SAMPLE_ROSTER.name } };
    const rows = firstRows(inputs, '', rule.values);
    const roster = nameFor(store, rows);
    store.change(['roster', roster, rows]);
    return { ...rule, values: { ...rule.values, roster } };
  };
  if (shown.length < 2) return null;
  const choices = Object.fromEntries(shown.map(([mode, title]) => [mode, title]));
  return (
    <Segments
      label="Question"
      choices={choices as Record<Mode, string>}
      chosen={screen.mode}
      onChange={choose}
    />
  );
}

function Select(props: {
  label: string;
  choices: Values;
  value: string;
  onChange: (value: string) => void;
}) {
  const { label, choices, value, onChange } = props;
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {Object.entries({ ...choices, [value]: choices[value] ?? value }).map(([key, text]) => (
        <option value={key}>{text}</option>
      ))}
    </select>
  );
}

function Word({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (value: string) => void;
}) {
  return (
    <span class="box">
      <input
        type="text"
        aria-label={label}
        autocomplete="off"
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </span>
  );
}

/** A sweep or a search, as a sentence with blanks in it. */
function Sentence({ targets }: { targets: Target[] }) {
  const { screen, set, answering } = useForm();
  const { input = '', range = '', measure = '', test = '', amount = '' } = screen.options;
  const change = (part: Values) => set({ options: { ...screen.options, ...part } });
  const total = TOTAL.exec(measure)?.[1];
  const [from = '', to] = range.split('..');
  return (
    <div class="sentence" role="group" aria-label="Question in words">
      <p>
        {screen.mode === 'find' ? 'Find the first' : 'Try each'}
        <Select
          label="Number to try"
          choices={Object.fromEntries(targets.map(({ key, label }) => [key, label]))}
          value={input}
          onChange={(key) =>
            change({ input: key, range: targets.find((each) => each.key === key)?.range ?? range })
          }
        />
      </p>
      {to === undefined ? (
        <p>
          of{' '}
          <Word
            label="Values to try"
            value={range}
            onChange={(typed) => change({ range: typed })}
          />
        </p>
      ) : (
        <p>
          from{' '}
          <Word
            label="From"
            value={from}
            onChange={(typed) => change({ range: `${typed}..${to}` })}
          />
          to{' '}
          <Word
            label="To"
            value={to}
            onChange={(typed) => change({ range: `${from}..${typed}` })}
          />
        </p>
      )}
      {screen.mode === 'find' && (
        <>
          <p>
            at which
            <Select
              label="What to look at"
              choices={measuresOf(answering.facts)}
              value={total === undefined ? measure : '1 or more'}
              onChange={(chosen) =>
                change({
                  measure: chosen,
                  ...((chosen === 'mean') !== (measure === 'mean') && {
                    amount: amountFor(chosen, answering.facts),
                  }),
                })
              }
            />
          </p>
          {total !== undefined && (
            <p>
              the total being
              <Word
                label="Total"
                value={total}
                onChange={(typed) =>
                  change({ measure: `${typed.replace(/(?!^-)\D/g, '')} or more` })
                }
              />
            </p>
          )}
          <p>
            is
            <Select
              label="At least or at most"
              choices={TESTS}
              value={test}
              onChange={(chosen) => change({ test: chosen })}
            />
            <Word label="Goal" value={amount} onChange={(typed) => change({ amount: typed })} />
          </p>
          {/* On a phone the headline has no room for this sentence. */}
          <div class="narrow-only found" inert={isStale(answering)}>
            {answering.layout?.answer}
          </div>
        </>
      )}
    </div>
  );
}

const FACES = pageInput({
  name: 'faces',
  kind: 'text',
  label: 'Or type the dice that you rolled',
  help: 'The attack dice, then v, then the defence dice.',
});

function Roll() {
  const { screen, set, answering } = useForm();
  const { options } = screen;
  const steps = answering.facts?.roll ?? [];
  return (
    <>
      <button
        type="button"
        class="primary"
        onClick={() => set({ options: { ...options, faces: '', seed: String(drawSeed()) } })}
      >
        Roll the dice
      </button>
      {steps.length > 0 && (
        <div class="narrow-only" inert={isStale(answering)}>
          <Pairing steps={steps} />
        </div>
      )}
      <Field
        input={FACES}
        value={options.faces ?? ''}
        inForce="such as 3,5,4 v 6,2"
        invalid={answering.problem?.input === ROLL}
        onChange={(faces) => set({ options: { ...options, faces } })}
      />
    </>
  );
}

export function ModeFields({ targets }: { targets: Target[] }) {
  const { mode } = useForm().screen;
  if (mode === 'roll') return <Roll />;
  return mode === 'sweep' || mode === 'find' ? <Sentence targets={targets} /> : null;
}
