import { type State, VIEW_NAMES, type ViewName } from '../state';
import { programView } from './program';
import { saga } from './saga';
import { starmada } from './starmada';
import { compare, duel, fit } from './tools';
import type { View } from './view';

export const VIEWS: Record<ViewName, View> = {
  saga,
  starmada,
  program: programView,
  compare,
  duel,
  fit,
};

/** Whether each panel of a link's state is one that its view could have made. */
export function suitsViews({ panels }: State): boolean {
  return VIEW_NAMES.every((name) => {
    const { start, modes = { '': '' }, mostSources = start.sources.length } = VIEWS[name];
    const { mode, sources } = panels[name] ?? start;
    const count = sources.length;
    return Object.hasOwn(modes, mode) && count >= start.sources.length && count <= mostSources;
  });
}
