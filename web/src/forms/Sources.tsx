// The rules that one input of an analysis holds, each of any kind.
import { describe, type Input, listed, titleOf } from '../ask/library';
import {
  isRosterInput,
  mapValues,
  MOST_SOURCES,
  only,
  program,
  type Rule,
  screenOf,
} from '../state/screen';
import { useSession } from '../state/session';
import { takesUnits, withArmies } from '../views/armies';
import { kindsFor } from '../views/handover';
import { SKIRMISH, startOf } from '../views/starts';
import { inReply } from './edits';
import { useDescription, useForm } from './form';
import { RuleForm } from './RuleForm';

interface Props {
  input: Input;
}

export function Sources({ input }: Props) {
  const { store, replace } = useSession();
  const { screen, set, rosters } = useForm();
  const { sources = {} } = screen.rule;
  const rules = sources[input.name] ?? [];
  const several = input.kind === 'sources';
  const setRules = (changed: Rule[], label?: string) =>
    set({ rule: { ...screen.rule, sources: { ...sources, [input.name]: changed } } }, label);

  const first = useDescription(rules[0] ?? program(''), rosters);
  const held = first?.inputs ?? [];
  const edit = (index: number, before: Rule, after: Rule, label?: string) => {
    const changed = mapValues(sources, (others, name) =>
      name === input.name
        ? others.with(index, after)
        : others.map((other) => inReply(other, before, after, held)),
    );
    set({ rule: { ...screen.rule, sources: changed } }, label);
  };

  const kinds = kindsFor(input);
  /** A new rule shares the rosters of another of its kind. */
  const newRule = (kind: string): Rule => {
    if (takesUnits(input)) return kind === 'program' ? program(SKIRMISH) : { kind, values: {} };
    const start = kind === 'program' ? program('3d6') : startOf(kind);
    const fellow = Object.values(sources)
      .flat()
      .find((other) => other.kind === kind);
    return { ...start, values: { ...start.values, ...only(fellow?.values ?? {}, isRosterInput) } };
  };
  const changeKind = async (index: number, kind: string) => {
    const label = 'Changed the kind of rule';
    const rule = newRule(kind);
    const analysis = listed(screen.rule.kind);
    if (!analysis || !takesUnits(input)) {
      setRules(rules.with(index, rule), label);
      return;
    }
    // Another game's armies need other units.
    const inputs = (await describe(rule, rosters))?.inputs ?? [];
    const [armies, changes] = withArmies(store, analysis, rule, inputs);
    replace(label, [...changes, ['screen', analysis.name, screenOf(armies)]]);
  };

  return (
    <>
      {rules.map((rule, index) => {
        const name = several ? `Rule ${index + 1}` : input.label;
        return (
          <fieldset key={index} aria-label={name}>
            <div class="row">
              <h3>{name}</h3>
              <select
                aria-label="Kind of rule"
                value={rule.kind}
                onChange={({ currentTarget: { value } }) => void changeKind(index, value)}
              >
                {[...new Set([...kinds, rule.kind])].map((kind) => (
                  <option value={kind}>
                    {kind === rule.kind && rule.asForm
                      ? (rule.text === rules[0]?.text && first?.title) || 'Shared form'
                      : titleOf(kind)}
                  </option>
                ))}
              </select>
              {rule.asForm && (
                <button
                  type="button"
                  class="quiet"
                  onClick={() => setRules(rules.with(index, { ...rule, asForm: undefined }))}
                >
                  Edit this rule
                </button>
              )}
              {several && rules.length > 1 && (
                <button
                  type="button"
                  class="quiet"
                  onClick={() => setRules(rules.toSpliced(index, 1), `Removed rule ${index + 1}`)}
                >
                  Remove
                </button>
              )}
            </div>
            <RuleForm
              rule={rule}
              place={[input.name, index]}
              formOnly={rule.asForm}
              withoutUnits={takesUnits(input)}
              onChange={(edited, label) => edit(index, rule, edited, label)}
            />
          </fieldset>
        );
      })}
      {rules.length < (several ? MOST_SOURCES : 1) && (
        <button
          type="button"
          onClick={() => setRules([...rules, rules.at(-1) ?? newRule(kinds[0] ?? '')])}
        >
          Add a rule
        </button>
      )}
    </>
  );
}
