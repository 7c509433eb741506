// What must be known to read the answer rightly. It stands just under the headline.
import type { Rosters } from '../ask/library';
import { lackOf } from '../ask/problem';
import { useLoaded } from '../ask/useLoaded';
import { useForm } from '../forms/form';
import { rosterNames, type Rule, rulesIn } from '../state/screen';
import { isStale } from '../ui/useAnswer';
import { capitalised } from '../words';
import { STAND_INS } from './starts';

/** A sentence for each range that stands in for a stat which is not known. */
async function standIns(rules: Rule[], rosters: Rosters): Promise<string[]> {
  const sentences = rules.flatMap((rule) =>
    Object.entries(STAND_INS.get(rule.kind) ?? {})
      .filter(([name, range]) => rule.values[name] === range)
      .map(async ([name, range]) => {
        const lack = await lackOf(rule, name, rosters);
        const tried = range.replace('..', ' to ');
        return (
          lack && `${lack}, so ${tried} are tried. If you know it, type it in place of ${range}.`
        );
      }),
  );
  return (await Promise.all(sentences)).filter((sentence) => sentence !== undefined);
}

export function Warnings() {
  const { screen, answering, rosters, set } = useForm();
  const key = JSON.stringify([screen.rule, rosterNames(screen.rule).map(rosters)]);
  const assumed = useLoaded(key, () => standIns(rulesIn(screen.rule), rosters)).value ?? [];
  const warnings = isStale(answering) ? [] : [...assumed, ...(answering.layout?.warnings ?? [])];
  return (
    <div class="warnings" role="status">
      {screen.leftBehind && (
        <p class="notice warning passing">
          {screen.leftBehind}
          <button type="button" class="quiet" onClick={() => set({ leftBehind: undefined })}>
            OK
          </button>
        </p>
      )}
      {warnings.map((warning) => (
        <p class="notice warning">{capitalised(warning)}</p>
      ))}
    </div>
  );
}
