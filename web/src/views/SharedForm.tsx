// What a shared form has that other screens do not.
import { useLayoutEffect } from 'preact/hooks';
import { useLoaded } from '../ask/useLoaded';
import { useForm } from '../forms/form';
import { changesFor } from '../state/address';
import { isRosterInput, only, program, rosterNames, type Rule, screenOf } from '../state/screen';
import type { Change, Store } from '../state/store';
import { sharedRoster } from './links';

/** Back to the form as it was given, or else to its defaults and its rosters. */
export function resetForm(store: Store, { text = '', values }: Rule): Change[] {
  const given = store.get('given', 'form');
  if (given?.screens.form?.rule.text === text) return changesFor(given, store);
  return [['screen', 'form', screenOf(program(text, only(values, isRosterInput)))]];
}

/** Names the browser's tab after the game, and says what a link will hold. */
export function Sharing({ title }: { title: string }) {
  const { screen, rosters } = useForm();
  useLayoutEffect(() => {
    document.title = `${title} · Oddsmith`;
  }, [title]);
  const names = rosterNames(screen.rule).filter(rosters);
  const { value = [] } = useLoaded(JSON.stringify([screen.rule.text, names.map(rosters)]), () =>
    Promise.all(names.map((name) => sharedRoster(screen.rule, name, rosters))),
  );
  const unused = [...new Set(value.flatMap((roster) => roster.unused))];
  return (
    <p class="remark">
      Copy link shares this calculator{names.length > 0 ? ' and its roster' : ' as you see it'}
      {unused.length > 0 && `, without ${unused.join(', ')}`}.
    </p>
  );
}
