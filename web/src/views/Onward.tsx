// The ways on from a screen: to an analysis of its rule, or to a comparison with a fitted one.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { catalogue, describe, type Input, type Listed, listed } from '../ask/library';
import { inSight, isSourceInput } from '../ask/question';
import { outputInFight } from '../ask/settings';
import { useForm } from '../forms/form';
import { program, rulesIn, screenOf } from '../state/screen';
import { useSession } from '../state/session';
import { CopyButton } from '../ui/CopyButton';
import { leftBehind, takesUnits, withArmies } from './armies';
import { accepts, onward } from './handover';

/** An analysis that is not worded here goes by its title. */
const INVITATIONS: Partial<Record<string, string>> = {
  compare: 'Compare it',
  duel: 'Duel it',
  fit: 'Simplify it',
  battle: 'Fight a battle',
  price: 'Price the units',
  convert: 'Old against new',
};

function words({ name, title }: Listed): string {
  return INVITATIONS[name] ?? title;
}

interface Props {
  inputs: Input[];
  /** The rule's program is out of sight, and stays so. */
  asForm: boolean;
  children: ComponentChildren;
}

export function Onward({ inputs: shownInputs, asForm, children }: Props) {
  const { store, replace } = useSession();
  const { screen, answering, rosters } = useForm();
  /** The analysis that waits to hear which result is meant. */
  const [waiting, setWaiting] = useState<Listed>();
  const outputs = answering.facts?.outputs ?? [];

  /** The result that the rule itself names for a duel. */
  const dealtIn = (to: Listed) =>
    to.name === 'duel' ? outputs.find((name) => name === outputInFight(screen.rule)) : undefined;
  const send = async (to: Listed, output = screen.rule.output ?? dealtIn(to)) => {
    // A button can be pressed before the form has caught up with its rule.
    const inputs = (await describe(screen.rule, rosters))?.inputs ?? shownInputs;
    const seen = await inSight({ ...screen, mode: 'odds' }, rosters);
    const rule = asForm ? { ...seen.rule, asForm } : seen.rule;
    const [armies, changes] = to.inputs.some(takesUnits) ? withArmies(store, to, rule, inputs) : [];
    const next = armies
      ? screenOf(armies, { leftBehind: leftBehind(rule, inputs, armies, changes ?? []) })
      : await onward(to, store.get('screen', to.name), { ...rule, output }, inputs, rosters);
    replace(`“${words(to)}”`, [...(changes ?? []), ['screen', to.name, next]], to.name);
  };
  const isChoosy = (to: Listed) =>
    outputs.length > 1 &&
    !dealtIn(to) &&
    screen.mode !== 'grid' &&
    to.inputs.some((input) => isSourceInput(input) && !takesUnits(input));
  const offered = catalogue.analyses.filter(
    (to) =>
      accepts(to, screen.rule, shownInputs) &&
      (screen.mode !== 'grid' || to.inputs.some(takesUnits)),
  );

  return (
    <>
      <div class="onward">
        {offered.map((to) => (
          <button
            key={to.name}
            type="button"
            class="quiet"
            aria-expanded={isChoosy(to) ? waiting === to : undefined}
            onClick={() =>
              isChoosy(to) ? setWaiting(waiting === to ? undefined : to) : void send(to)
            }
          >
            {words(to)}
          </button>
        ))}
        {children}
      </div>
      {waiting && isChoosy(waiting) && (
        <div
          class="choices"
          role="group"
          aria-label="Which result?"
          ref={(group) => group?.scrollIntoView({ block: 'nearest' })}
        >
          <span class="label">Which result?</span>
          {outputs.slice(0, MOST_CHOICES).map((output) => (
            <button type="button" onClick={() => void send(waiting, output)}>
              {output}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

/** Any other can be typed in the analysis's own form. */
const MOST_CHOICES = 24;

/** From a battle to the prices of its roster, and back. */
export function SameArmies() {
  const { store, replace } = useSession();
  const { screen, rosters } = useForm();
  const [, held] = rulesIn(screen.rule);
  const { roster } = screen.rule.values;
  if (!held || !roster) return null;
  const send = async (to: Listed) => {
    const rule = { ...held, values: { ...held.values, roster } };
    const inputs = (await describe(rule, rosters))?.inputs ?? [];
    const [armies] = withArmies(store, to, rule, inputs);
    replace(
      `“${words(to)}”`,
      [['screen', to.name, screenOf(armies, { leftBehind: screen.leftBehind })]],
      to.name,
    );
  };
  return (
    <div class="onward">
      {catalogue.analyses
        .filter(({ name, inputs }) => name !== screen.rule.kind && inputs.some(takesUnits))
        .map((to) => (
          <button key={to.name} type="button" class="quiet" onClick={() => void send(to)}>
            {words(to)}
          </button>
        ))}
    </div>
  );
}

export function Fitted() {
  const { replace } = useSession();
  const { screen, answering, rosters } = useForm();
  const fits = answering.problem ? [] : (answering.facts?.fits ?? []);
  const compare = async (expression: string) => {
    const { rule } = await inSight(screen, rosters);
    const sources = [...Object.values(rule.sources ?? {}).flat(), program(expression)];
    const next = screenOf({ kind: 'compare', values: {}, sources: { sources } });
    replace('“Compare it”', [['screen', 'compare', next]], 'compare');
  };
  if (fits.length === 0 || !listed('compare')) return null;
  return (
    <ul class="card fitted" aria-label="Fitted rules">
      {fits.map(({ rule, expression }) => (
        <li>
          <span>{rule}</span>
          <button
            type="button"
            class="quiet"
            aria-label={`Compare ${expression}`}
            onClick={() => void compare(expression)}
          >
            Compare
          </button>
          <CopyButton label={`Copy ${expression}`} text={() => Promise.resolve(expression)}>
            Copy
          </CopyButton>
        </li>
      ))}
    </ul>
  );
}
