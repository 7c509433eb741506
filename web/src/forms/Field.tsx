// The control for one row of a model's table of inputs.
import { useId } from 'preact/hooks';
import { VARIES } from '../ask/facts';
import type { Input } from '../ask/library';
import { capitalised } from '../words';
import { Icon } from '../ui/Icon';
import { OpenButton, textOf } from '../ui/OpenButton';

export interface FieldProps {
  input: Input;
  value: string;
  /** What holds while the field is empty. */
  inForce?: string | undefined;
  invalid?: boolean;
  slider?: boolean;
  onChange: (value: string) => void;
  /** Takes the text of a file, where that is not just another change. */
  onOpen?: (text: string) => void;
}

type ControlProps = FieldProps & { id: string };

/** An input that the page itself asks for. */
export function pageInput(
  input: Pick<Input, 'name' | 'label' | 'kind' | 'help'> & Partial<Input>,
): Input {
  return {
    default: '',
    least: '',
    most: '',
    position: '',
    choices: [],
    rare: false,
    optional: false,
    group: '',
    from: '',
    ...input,
  };
}

/** A value as a field shows it. A roll to reach keeps its plus sign, as in 4+. */
function asWritten(input: Input, value: string): string {
  if (input.kind === 'unit' && value === VARIES) return 'every unit';
  if (input.kind === 'list' && value === VARIES) return 'each in turn';
  return input.kind === 'target' && /^[1-9]\d*$/.test(value) ? `${value}+` : value;
}

function typing({ id, input, value, inForce, invalid, onChange }: ControlProps) {
  return {
    id,
    name: input.name,
    value,
    placeholder: asWritten(input, inForce ?? input.default),
    title: input.help,
    'aria-invalid': invalid,
    autocomplete: 'off',
    autocapitalize: 'off' as const,
    spellcheck: false,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
}

/** The number that the field stands at: for a sweep, its first. */
function current({ input, value, inForce }: FieldProps): number {
  return parseFloat(value || (inForce ?? input.default));
}

/** With no range and no negative default, the button stops at 0, or at a lower number if typed. */
function lowestStep(props: FieldProps): number {
  const { least, default: preset } = props.input;
  if (least) return Number(least);
  return parseFloat(preset) < 0 ? -Infinity : Math.min(0, current(props) || 0);
}

/** The box takes text, not only numbers, since it may hold a sweep or a target such as 4+. */
function Stepper(props: ControlProps) {
  const { input, onChange } = props;
  // Where each unit has its own, there is no number to step from.
  const isEachOwn = input.group !== '' && !props.value && props.inForce === VARIES;
  const step = (by: number) => {
    if (isEachOwn) return;
    const [least, most] = [lowestStep(props), Number(input.most || Infinity)];
    const next = Number.isNaN(current(props)) ? 1 : Math.round(current(props)) + by;
    const [dice, sides] = /^\d*(d.*)/is.exec(props.value || (props.inForce ?? input.default)) ?? [];
    // Of dice, it is their number that steps.
    if (dice && sides) onChange(`${Math.max(1, (parseInt(dice) || 1) + by)}${sides}`);
    else onChange(asWritten(input, String(Math.max(least, Math.min(most, next)))));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    step(event.key === 'ArrowUp' ? 1 : -1);
  };
  return (
    <div class="box stepper">
      <button
        type="button"
        tabIndex={-1}
        disabled={isEachOwn}
        aria-label={`Lower ${input.label}`}
        onClick={() => step(-1)}
      >
        <Icon name="minus" />
      </button>
      <input type="text" {...typing(props)} onKeyDown={onKeyDown} />
      <button
        type="button"
        tabIndex={-1}
        disabled={isEachOwn}
        aria-label={`Raise ${input.label}`}
        onClick={() => step(1)}
      >
        <Icon name="plus" />
      </button>
    </div>
  );
}

/** An input with no range of its own slides around its default. */
function Slider(props: ControlProps) {
  const { input, onChange } = props;
  const preset = Number(input.default);
  return (
    <div class="slider">
      <input
        type="range"
        aria-label={input.label}
        min={input.least || Math.min(0, 2 * preset)}
        max={input.most || Math.max(10, 2 * preset)}
        value={current(props)}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <div class="box">
        <input type="text" {...typing(props)} />
      </div>
    </div>
  );
}

function Choice({ id, input, value, inForce, invalid, onChange }: ControlProps) {
  const { choices } = input;
  const chosen = value || (inForce ?? input.default);
  return (
    <select
      id={id}
      title={input.help}
      value={chosen}
      name={input.name}
      aria-invalid={invalid}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
    >
      {[...new Set([...choices, chosen])].map((choice) => (
        <option value={choice} disabled={!choices.includes(choice)}>
          {capitalised(choice)}
        </option>
      ))}
    </select>
  );
}

/** A datalist would offer only the names that match what is typed, so a real list lies behind. */
function Text(props: ControlProps) {
  const { input, onChange } = props;
  return (
    <div class="box">
      <input type="text" {...typing(props)} />
      {input.choices.length > 0 && (
        <span class="picker">
          <Icon name="down" />
          <select
            aria-label={`Pick ${input.label}`}
            value={props.value}
            onChange={(event) => onChange(event.currentTarget.value)}
          >
            <option value="">(not set)</option>
            {input.choices.map((choice) => (
              <option>{choice}</option>
            ))}
          </select>
        </span>
      )}
    </div>
  );
}

function Paste(props: ControlProps) {
  const lines = props.value.trimEnd().split('\n').length;
  return (
    <>
      <textarea
        {...typing(props)}
        placeholder={props.input.help}
        rows={Math.min(8, Math.max(3, lines + 1))}
      />
      <OpenButton
        label="Open a file"
        accept=".txt,.csv,.tsv,.md"
        onOpen={async (file) => (props.onOpen ?? props.onChange)(await textOf(file))}
      />
    </>
  );
}

const CONTROLS: Record<string, ((props: ControlProps) => preact.JSX.Element) | undefined> = {
  choice: Choice,
  text: Text,
  paste: Paste,
  list: Text,
  unit: Text,
};

export function Field(props: FieldProps) {
  const { input, value, slider, onChange } = props;
  const id = useId();
  if (input.kind === 'flag') {
    const usual = props.inForce ?? input.default;
    // Left blank, it would go back to a default or a unit's stat that may be yes.
    const no = input.group || input.default === 'yes' ? 'no' : '';
    return (
      <label class="chip" title={input.help}>
        <input
          type="checkbox"
          name={input.name}
          indeterminate={!value && usual === VARIES}
          checked={(value || usual) === 'yes'}
          onChange={(event) => onChange(event.currentTarget.checked ? 'yes' : no)}
        />
        {input.label}
      </label>
    );
  }
  const Control = CONTROLS[input.kind] ?? (slider && input.kind === 'whole' ? Slider : Stepper);
  return (
    <div class={`field ${Control === Slider ? 'sliding' : input.kind}`}>
      <label for={id}>{input.label}</label>
      <Control {...props} id={id} />
    </div>
  );
}
