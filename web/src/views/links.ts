// Between the views and what a link holds.
import { usedColumns } from '../ask/columns';
import { describe, programOf, type Rosters } from '../ask/library';
import { inSight } from '../ask/question';
import { addsUpHealth } from '../ask/settings';
import type { Link } from '../state/link';
import {
  isForPlayers,
  isRosterInput,
  only,
  type Placed,
  rosterNames,
  type Rows,
  type Rule,
  rulesIn,
} from '../state/screen';
import type { Store } from '../state/store';
import { kindOf, rosterIn } from './starts';

/** The screen as it is, with the rosters that it uses. */
export function wholeOf(store: Store, { view, screen }: Placed): Link {
  const rosters = rosterNames(screen.rule).flatMap((name): [string, Rows][] => {
    const rows = rosterIn(store, name);
    return rows ? [[name, rows]] : [];
  });
  return { view, screens: { [view]: screen }, rosters: Object.fromEntries(rosters) };
}

/** Only what is in sight, to hand to somebody else. */
export async function linkOf(store: Store, { view, screen }: Placed): Promise<Link> {
  const rosters: Rosters = (name) => rosterIn(store, name);
  return wholeOf(store, { view, screen: await inSight(screen, rosters) });
}

/** A roster as players get it, and the headings of the columns that they do not. */
export async function sharedRoster(
  rule: Rule,
  name: string,
  rosters: Rosters,
): Promise<{ rows: Rows; unused: string[] }> {
  const whole = rosters(name) ?? [];
  // A battle's own roster serves the rule that it holds.
  const games = rulesIn(rule).flatMap((user) => {
    const own = only(user.values, (input, value) => isRosterInput(input) && value === name);
    const readers = user.sources ? rulesIn(user).slice(1) : [user];
    return Object.keys(own).length > 0 ? readers.map((each) => ({ ...each, values: own })) : [];
  });
  // A game that is written in C knows other headings than its inputs' names.
  if (games.some((game) => !programOf(game))) return { rows: whole, unused: [] };
  const described = await Promise.all(games.map((game) => describe(game, rosters)));
  const inputs = described.flatMap((description) => description?.inputs ?? []);
  const used = usedColumns(whole, inputs, !games.every(addsUpHealth));
  // Without the column at fault, a roster that is refused might be read, and mean something else.
  const isRead = inputs.some(({ kind, choices }) => kind === 'unit' && choices.length > 0);
  return isRead ? used : { ...used, rows: used.rows.slice(0, 1) };
}

/** The link for an address. That of a shared form leaves out the designer's own columns. */
export async function sharedLinkOf(store: Store, placed: Placed): Promise<Link> {
  const link = await linkOf(store, placed);
  if (!isForPlayers(placed)) return link;
  const rosters = Object.keys(link.rosters).map(async (name): Promise<[string, Rows]> => {
    const { rows } = await sharedRoster(placed.screen.rule, name, (each) => rosterIn(store, each));
    return [name, rows];
  });
  return { ...link, rosters: Object.fromEntries(await Promise.all(rosters)) };
}

export function isView(view: string): boolean {
  return kindOf(view) !== undefined || /^(games|saved|learn\/[\w/-]+)$/.test(view);
}

/** Whether this release has the link's views, and each of its screens suits its view. */
export function isOpenable({ view, screens }: Link): boolean {
  return (
    isView(view) && Object.entries(screens).every(([name, { rule }]) => kindOf(name) === rule.kind)
  );
}
