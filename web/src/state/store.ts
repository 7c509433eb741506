// The user's work, kept in the browser as it is typed. Each item has a key of its own, so that two
// tabs do not write over each other's rosters and saved rules.
import { isLink, type Link } from './link';
import {
  isPlaced,
  isRecord,
  isRows,
  isScreen,
  isText,
  type Placed,
  type Rows,
  same,
  type Screen,
} from './screen';

/** The number is the version of all that is stored. */
export const PREFIX = 'oddsmith 1 ';
const MOST_STEPS = 20;

interface Shelves {
  /** Each view's own, by the view's name. */
  screen: Screen;
  roster: Rows;
  saved: Placed;
  /** Under "form", the shared form as it was given, to which Reset returns. */
  given: Link;
  /** What was replaced or deleted, by the time at which that was done. */
  step: Step;
  /** Under "last", the view that was last in sight. */
  view: string;
}
type Shelf = keyof Shelves;

/** Sets an item, or deletes it if the value is null. */
export type Change = { [S in Shelf]: [shelf: S, name: string, value: Shelves[S] | null] }[Shelf];

/** Something that can be undone. */
export interface Step {
  label: string;
  /** The view in which it was done. */
  view: string;
  /** What puts things back. */
  changes: Change[];
  /** Set if it was itself an undoing. */
  undid?: boolean;
}

const CHECKS: Record<Shelf, (value: unknown) => boolean> = {
  screen: isScreen,
  roster: isRows,
  saved: isPlaced,
  given: isLink,
  view: isText,
  step: (value) =>
    isRecord(value) &&
    isText(value.label) &&
    isText(value.view) &&
    Array.isArray(value.changes) &&
    value.changes.every(isChange),
};

function isChange(value: unknown): value is Change {
  if (!Array.isArray(value)) return false;
  const [shelf, name, item] = value as unknown[];
  const check = Object.entries(CHECKS).find(([known]) => known === shelf)?.[1];
  return check !== undefined && isText(name) && (item === null || check(item));
}

/** A browser that blocks cookies throws at any touch of its storage, and a full one at a write. */
export function withStorage<Value>(
  use: (storage: Storage) => Value,
  area: 'localStorage' | 'sessionStorage' = 'localStorage',
): Value | undefined {
  try {
    return use(window[area]);
  } catch {
    return undefined;
  }
}

export class Store {
  private readonly items = new Map<string, unknown>();
  /** The keys that the browser would not take. */
  private readonly unkept = new Set<string>();
  onChange: () => void = () => undefined;

  constructor() {
    for (const key of withStorage(Object.keys) ?? []) this.load(key);
    // Another tab's screens are its own, until this one is reloaded.
    addEventListener('storage', ({ key }) => {
      if (key === null || key.startsWith(`${PREFIX}screen `)) return;
      this.load(key);
      this.onChange();
    });
  }

  /** Whether some work would be lost on closing the tab. */
  get failing(): boolean {
    return [...this.unkept].some((key) => !/^(step|view) /.test(key));
  }

  get<S extends Shelf>(shelf: S, name: string): Shelves[S] | undefined {
    return this.items.get(`${shelf} ${name}`) as Shelves[S] | undefined;
  }

  /** A shelf's items, in the order of their names. */
  all<S extends Shelf>(shelf: S): [string, Shelves[S]][] {
    return [...this.items]
      .filter(([key]) => key.startsWith(`${shelf} `))
      .map(([key, item]): [string, Shelves[S]] => [key.slice(shelf.length + 1), item as Shelves[S]])
      .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }));
  }

  /** The name, with a number added if it is taken. */
  freeName(shelf: Shelf, name: string): string {
    let free = name;
    for (let number = 2; this.get(shelf, free); number++) free = `${name} ${number}`;
    return free;
  }

  change(...changes: Change[]): void {
    for (const [shelf, name, value] of changes) {
      const key = `${shelf} ${name}`;
      if (value === null) this.items.delete(key);
      else this.items.set(key, value);
      if (this.write(key) || (this.forgetStoredSteps() && this.write(key))) this.unkept.delete(key);
      else this.unkept.add(key);
    }
    this.onChange();
  }

  /** Makes the changes so that they can be undone. Gives the step's name, if anything changed. */
  replace(step: Step): string | undefined {
    const made = step.changes.filter(
      ([shelf, name, to]) => !same(this.get(shelf, name) ?? null, to),
    );
    if (made.length === 0) return undefined;
    const changes = made.map(
      ([shelf, name]) => [shelf, name, this.get(shelf, name) ?? null] as Change,
    );
    const steps = this.all('step');
    const time = String(Math.max(Date.now(), Number(steps.at(-1)?.[0] ?? 0) + 1));
    const oldest = steps.slice(0, 1 - MOST_STEPS).map(([name]): Change => ['step', name, null]);
    this.change(...oldest, ['step', time, { ...step, changes }], ...made);
    return time;
  }

  /** Undoing is a step too, so that it loses nothing that was typed meanwhile. */
  undo(name: string): string | undefined {
    const step = this.get('step', name);
    if (!step) return undefined;
    this.change(['step', name, null]);
    return this.replace({ ...step, undid: !step.undid });
  }

  private write(key: string): boolean {
    const item = this.items.get(key);
    const written = withStorage((storage) => {
      if (item === undefined) storage.removeItem(PREFIX + key);
      else storage.setItem(PREFIX + key, JSON.stringify(item));
      return true;
    });
    return written ?? false;
  }

  /** Makes room for today's work. This tab can still undo. */
  private forgetStoredSteps(): boolean {
    const steps = this.all('step');
    for (const [name] of steps)
      withStorage((storage) => storage.removeItem(`${PREFIX}step ${name}`));
    return steps.length > 0;
  }

  /** What is damaged, or of another version, is left where it is. */
  private load(stored: string): void {
    if (!stored.startsWith(PREFIX)) return;
    const key = stored.slice(PREFIX.length);
    const item = withStorage((storage): unknown => JSON.parse(storage.getItem(stored) ?? 'null'));
    if (item === null) this.items.delete(key);
    else if (isChange([key.split(' ')[0], key, item])) this.items.set(key, item);
  }
}
