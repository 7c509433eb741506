// One side of a battle: its units, in the order in which they are struck.
import type { Input } from '../ask/library';
import { readTroops, type Troop, withTroopRenamed, writeTroops } from '../ask/army';
import { hasTwoSides } from '../ask/question';
import { isRosterInput, mapValues, only, type Rule, program } from '../state/screen';
import { Icon } from '../ui/Icon';
import { Field, pageInput } from './Field';
import { useDescription, useForm } from './form';
import type { RuleProps } from './RuleForm';

const COUNT = {
  name: 'count',
  kind: 'whole',
  least: '0',
  default: '1',
  help: 'A number, or a range such as 2..6.',
};

/** A unit goes by the first line of its sheet, on every side, unless another has that name. */
function withSheet(rule: Rule, inputs: Input[], unit: string, sheet: string): Rule {
  const others = only(rule.sheets ?? {}, (name) => name !== unit);
  const title = /^\s*(\p{L}[\p{L}\p{N} '-]{0,39})/u.exec(sheet)?.[1]?.trim();
  const name = title && !Object.hasOwn(others, title) ? title : unit;
  const values = mapValues(rule.values, (value, key) =>
    inputs.some((input) => input.name === key && input.kind === 'side')
      ? withTroopRenamed(value, unit, name)
      : value,
  );
  return { ...rule, values, sheets: { ...others, [name]: sheet } };
}

interface Props extends RuleProps {
  input: Input;
  /** The analysis's whole table of inputs. */
  inputs: Input[];
}

export function Army({ rule, input, inputs: own, onChange }: Props) {
  const counted = hasTwoSides(own);
  const { screen, rosters } = useForm();
  const game = Object.values(rule.sources ?? {})[0]?.[0] ?? program('');
  const withRoster = { ...game, values: only(rule.values, isRosterInput) };
  const inputs = useDescription(withRoster, rosters)?.inputs ?? [];
  const units = [
    ...new Set(inputs.flatMap(({ kind, choices }) => (kind === 'unit' ? choices : []))),
  ];
  // A game that reads pasted stat sheets has one for each unit, in place of a roster.
  const paste = inputs.find(({ kind }) => kind === 'paste');
  const { sheets = {} } = rule;

  const troops = readTroops(rule.values[input.name] ?? '');
  const setTroops = (changed: Troop[], more = {}, label?: string) =>
    onChange(
      { ...rule, ...more, values: { ...rule.values, [input.name]: writeTroops(changed) } },
      label,
    );
  const add = () => {
    const count = counted ? '1' : '';
    if (!paste) {
      const unused = units.find((unit) => !troops.some((troop) => troop.unit === unit));
      setTroops([...troops, { count, unit: unused ?? units[0] ?? 'Unit' }]);
      return;
    }
    let number = 1;
    while (`Unit ${number}` in sheets) number++;
    const unit = `Unit ${number}`;
    const sheet = Object.values(sheets).at(-1) ?? '';
    setTroops([...troops, { count, unit }], { sheets: { ...sheets, [unit]: sheet } });
  };

  return (
    <div class="field side" role="group" aria-label={input.label}>
      <span class="label">{input.label}</span>
      {troops.map((troop, index) => {
        const { count, unit } = troop;
        const isSwept =
          ['sweep', 'find'].includes(screen.mode) &&
          screen.options.input === `${input.name}#${index}`;
        const set = (part: Partial<Troop>) => setTroops(troops.with(index, { ...troop, ...part }));
        return (
          <div class={counted ? 'troop' : 'troop uncounted'} key={index}>
            {!counted ? null : isSwept ? (
              <span class="swept">{screen.options.range}</span>
            ) : (
              <Field
                input={pageInput({ ...COUNT, label: `Number of ${unit}` })}
                value={count}
                onChange={(typed) => set({ count: typed.replace(/^\D+|[^\d.]/g, '') })}
              />
            )}
            <select
              aria-label={`Unit ${index + 1}`}
              value={unit}
              onChange={(event) => set({ unit: event.currentTarget.value })}
            >
              {[...new Set([...(paste ? Object.keys(sheets) : units), unit])].map((name) => (
                <option value={name}>{name}</option>
              ))}
            </select>
            <button
              type="button"
              class="quiet"
              aria-label={`Move ${unit} forward`}
              disabled={index === 0}
              onClick={() => setTroops(troops.toSpliced(index, 1).toSpliced(index - 1, 0, troop))}
            >
              <Icon name="up" />
            </button>
            <button
              type="button"
              class="quiet"
              aria-label={`Remove ${unit}`}
              onClick={() => setTroops(troops.toSpliced(index, 1), {}, `Removed ${unit}`)}
            >
              <Icon name="close" />
            </button>
            {paste && (
              <Field
                input={{
                  ...paste,
                  label: `Sheet of ${unit}`,
                  help: 'The whole sheet, as players post it.',
                }}
                value={sheets[unit] ?? ''}
                onChange={(sheet) => onChange(withSheet(rule, own, unit, sheet))}
                onOpen={(sheet) => onChange(withSheet(rule, own, unit, sheet), 'Opened a file')}
              />
            )}
          </div>
        );
      })}
      <button type="button" class="quiet add" onClick={add}>
        <Icon name="plus" />
        Add a unit
      </button>
    </div>
  );
}
