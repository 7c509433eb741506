// The form of one rule, made from its model's table of inputs.
import type { Fix } from 'oddsmith';
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import type { Facts } from '../ask/facts';
import { type Input, plainLabel } from '../ask/library';
import { canSweep, isInSight, isSourceInput, type Place } from '../ask/question';
import { only, type Rule, same } from '../state/screen';
import { lazy } from '../ui/lazy';
import { Army } from './Army';
import { Complaint } from './Complaint';
import { withShorthand, withText, withValue } from './edits';
import { Field, pageInput } from './Field';
import { useDescription, useFacts, useForm } from './form';
import { RosterPicker } from './RosterPicker';
import { useRosterStats } from './stats';

const Editor = lazy(async () => (await import('./Editor')).Editor);

export interface RuleProps {
  rule: Rule;
  place: Place;
  /** With a label, the change can be undone. */
  onChange: (rule: Rule, label?: string) => void;
}

interface Props extends RuleProps {
  /** Leaves a program's text out of sight. */
  formOnly?: boolean;
  /** Leaves out the units and their stats, which the analysis that holds the rule supplies. */
  withoutUnits?: boolean;
  /** Stands below any pasted text and above the other fields. */
  children?: ComponentChildren;
}

const TABLE = pageInput({
  name: 'table',
  kind: 'paste',
  label: 'Outcomes and their chances',
  help: 'An outcome and its chance on each line, as CSV or copied from a spreadsheet.',
});

const OUTPUT = pageInput({
  name: 'output',
  kind: 'text',
  label: 'Result to use',
  help: 'One of the results that the rule gives.',
});

/** Text that picks one part of a paste, as a bank does of a battery. */
function isPick({ kind, from }: Input): boolean {
  return (kind === 'text' || kind === 'list') && from !== '';
}

/** What the rule gives on its own, and what it would give with no part or result picked. */
function useHints({ rule, place, withoutUnits }: Props, inputs: Input[]): (Facts | undefined)[] {
  const { answering, rosters } = useForm();
  const known = only(rule.values, (name) => inputs.some((input) => input.name === name));
  const unpicked = only(
    known,
    (name) => !inputs.some((each) => each.name === name && isPick(each)),
  );
  const isPicked = rule.output !== undefined || !same(known, unpicked);
  // A program may be slow, and unless it has units its defaults are the values in force.
  const isSupplied = inputs.some(({ group, from }) => group !== '' || from !== '');
  const isHeld = place.length > 0 && isSupplied && !withoutUnits;
  const own = useFacts(isHeld ? { ...rule, values: known } : undefined, rosters);
  const whole = useFacts(
    isPicked ? { ...rule, values: unpicked, output: undefined } : undefined,
    rosters,
  );
  const isOwn = !rule.sources || answering.facts?.isFight;
  const isAnswered = place.length === 0 && isOwn && !answering.problem;
  const facts = isAnswered ? answering.facts : own;
  return [facts, whole ?? facts];
}

export function RuleForm(props: Props) {
  const { rule, place, onChange, formOnly, withoutUnits, children } = props;
  const { screen, answering, rosters, simulate } = useForm();
  const all = useDescription(rule, rosters)?.inputs ?? [];
  const [facts, whole] = useHints(props, all);
  const rosterStats = useRosterStats(rule, all, !withoutUnits);
  const hasEditor = rule.kind === 'program' && !formOnly;
  const frame = useRef<HTMLDivElement>(null);

  const inputs = all.filter(
    (input) =>
      isInSight(screen, place, input) &&
      !isSourceInput(input) &&
      !(
        withoutUnits &&
        (input.kind === 'sheet' ||
          input.kind === 'paste' ||
          input.from ||
          (input.group && input.kind !== 'flag'))
      ),
  );
  const problem = same(answering.problem?.rule, place) ? answering.problem : undefined;
  const setValue = (input: Input, value: string) =>
    onChange(withValue(rule, all, input, value, facts?.inForce));

  /** The rule with the text at fault replaced, if that text is on this form. */
  const mended = (text: string): Rule | undefined => {
    const at = problem?.input ?? inputs.find(({ kind }) => kind === 'paste')?.name;
    if (at === undefined) return rule.text === undefined ? undefined : withText(rule, text, false);
    if (Object.hasOwn(rule.sheets ?? {}, at))
      return { ...rule, sheets: { ...rule.sheets, [at]: text } };
    const isTyped = inputs.some(({ name, kind }) => name === at && kind !== 'sheet');
    return isTyped ? { ...rule, values: { ...rule.values, [at]: text } } : undefined;
  };
  const actionOf = ({ source, option, value }: Fix) => {
    const input = inputs.find(({ name }) => name === option);
    const fixed = source && mended(source);
    if (fixed) return () => onChange(fixed);
    if (option === 'simulate') return screen.simulation ? undefined : simulate;
    if (option === 'output') return value ? () => onChange({ ...rule, output: value }) : undefined;
    const shorthand = all.find(({ name, kind }) => name === option && kind === 'shorthand');
    if (shorthand && value) return () => onChange(withShorthand(rule, shorthand, value));
    if (!input) return undefined;
    if (value) return () => setValue(input, value);
    return () => {
      const control = frame.current?.querySelector<HTMLElement>(`[name="${CSS.escape(option)}"]`);
      control?.closest('details')?.setAttribute('open', '');
      control?.focus();
    };
  };
  const complaint = problem && <Complaint problem={problem} actionOf={actionOf} />;
  const isWanted = (name: string) =>
    problem?.input === name || problem?.fixes.some((fix) => fix.option === name && !fix.value);

  const field = (input: Input) => {
    if (input.kind === 'sheet') return <RosterPicker key={input.name} {...props} input={input} />;
    if (input.kind === 'side')
      return <Army key={input.name} {...props} input={input} inputs={all} />;
    const choices = isPick(input) ? (whole?.seen.get(input.name) ?? []) : input.choices;
    const supplier = all.find(
      (by) =>
        by.name === input.from || (by.kind === 'unit' && input.group && by.group === input.group),
    );
    // Until the library says what a unit or a paste gives, the default might be untrue.
    const unknown = supplier && rule.values[supplier.name] && !facts ? '' : undefined;
    return (
      <Field
        key={input.name}
        input={{ ...input, choices, label: hasEditor ? input.label : plainLabel(input) }}
        value={rule.values[input.name] ?? ''}
        inForce={rosterStats[input.name] ?? facts?.inForce[input.name] ?? unknown}
        invalid={isWanted(input.name)}
        slider={rule.kind === 'program' && !input.group}
        onChange={(value) => setValue(input, value)}
        onOpen={(text) => onChange(withValue(rule, all, input, text), 'Opened a file')}
      />
    );
  };
  const fields = (some: Input[]) => (
    <>
      <div class="fields">{some.filter(({ kind }) => kind !== 'flag').map(field)}</div>
      <div class="chips">{some.filter(({ kind }) => kind === 'flag').map(field)}</div>
    </>
  );

  // A roster or a list of units that is in use is in sight, but a shared form comes with its own.
  const isOwnRoster = ({ kind, name }: Input) => formOnly && kind === 'sheet' && rule.values[name];
  const rare = inputs.filter((input) => {
    const { name, kind, rare } = input;
    return kind === 'sheet' || kind === 'side'
      ? isOwnRoster(input) || ((rare || (kind === 'sheet' && rule.sheets)) && !rule.values[name])
      : rare || withoutUnits;
  });
  const usual = (...kinds: string[]) =>
    inputs.filter((input) => !rare.includes(input) && kinds.includes(input.kind));
  const leading = usual('paste', 'sheet', 'side');
  const others = inputs.filter((input) => !rare.includes(input) && !leading.includes(input));
  /** A unit's name and its stats. With no roster to pick from, the name is only a heading. */
  const unitBlock = (unit: Input) => {
    const stats = others.filter((input) => input.group === unit.name && input !== unit);
    const isNamed = others.includes(unit) && (unit.choices.length > 0 || unit.name in rule.values);
    if (!isNamed && stats.length === 0) return null;
    return (
      <div class="stats" role="group" aria-label={`${unit.label}'s stats`} key={unit.name}>
        {!isNamed && <h3>{unit.label}</h3>}
        {fields(isNamed ? [unit, ...stats] : stats)}
      </div>
    );
  };
  const hasUnits = all.some(({ kind }) => kind === 'unit');
  const rosterFields = fields(usual('sheet'));
  const changed = rare.filter((input) => rule.values[input.name] && !isOwnRoster(input)).length;

  return (
    <div class="rule-form" ref={frame}>
      {hasEditor && (
        <Editor
          text={rule.text ?? ''}
          problem={problem?.input ? undefined : problem}
          onChange={(text, isNew) => onChange(withText(rule, text, isNew))}
        />
      )}
      {rule.kind === 'table' && (
        <Field
          input={TABLE}
          value={rule.text ?? ''}
          invalid={Boolean(problem)}
          onChange={(text) => onChange({ ...rule, text })}
          onOpen={(text) => onChange({ ...rule, text }, 'Opened a file')}
        />
      )}
      {usual('paste').map(field)}
      {problem?.place && complaint}
      {children}
      {screen.mode === 'grid' || !hasUnits ? rosterFields : null}
      {all.filter(({ kind }) => kind === 'unit').map(unitBlock)}
      {fields([...usual('side'), ...others.filter(({ group }) => !group)])}
      {screen.mode !== 'grid' && hasUnits ? rosterFields : null}
      {rule.output !== undefined && (
        <Field
          input={{ ...OUTPUT, choices: whole?.outputs ?? [] }}
          value={rule.output}
          onChange={(output) => onChange({ ...rule, output: output || undefined })}
        />
      )}
      {!problem?.place && complaint}
      {rare.length > 0 && (
        <details>
          <summary>
            {withoutUnits ? 'Options of the rule' : 'More options'}
            {changed > 0 && <span class="badge">{changed} set</span>}
          </summary>
          {fields(rare)}
          {canSweep(screen.rule.kind) && (
            <p class="remark">Any number can be a range, such as 2..5, or a list, such as 2,4,6.</p>
          )}
        </details>
      )}
    </div>
  );
}
