// The address bar and the Back button. Each view that is visited has an entry in the history.
import { isLink, type Link, readFragment } from './link';
import { isRecord, isText, same, type Screen, withRosterRenamed } from './screen';
import { type Change, PREFIX, type Store, withStorage } from './store';

const RETRY_MS = 1000;
const MOST_RETRIES = 10;
/** The tab's own storage holds an entry under this key until the history has taken it. */
const AWAITED = `${PREFIX}awaited entry`;

function awaitedEntry(): unknown {
  const read = (storage: Storage): unknown => JSON.parse(storage.getItem(AWAITED) ?? 'null');
  return withStorage(read, 'sessionStorage');
}

function setAwaitedEntry(entry?: Link): void {
  withStorage((storage) => {
    // An older one must not stay behind if there is no room for this one.
    storage.removeItem(AWAITED);
    if (entry) storage.setItem(AWAITED, JSON.stringify(entry));
  }, 'sessionStorage');
}

/** The view of a history entry that the page made; undefined for an address from elsewhere. */
export function visitedView(): string | undefined {
  const entry: unknown = history.state;
  return isRecord(entry) && isText(entry.view) ? entry.view : undefined;
}

/**
 * What the address asks for, or why it cannot be opened. A view that has no screen, such as
 * "#learn/tutorial", is named in plain. After a reload the entry's own copy is used, since it also
 * has what the link leaves out as not in sight.
 */
export async function readAddress(): Promise<Link | string | undefined> {
  const entry = [awaitedEntry(), history.state]
    .filter(isLink)
    .find(({ view }) => view === visitedView());
  if (entry) return entry;
  if (!location.hash) return undefined;
  const [, view] = /^#(\d*[a-z][\w/-]*)$/.exec(location.hash) ?? [];
  return view ? { view, screens: {}, rosters: {} } : readFragment(location.hash);
}

/**
 * Reading and writing a link both take time, in which the user may press Back or follow another.
 * This aborts when they do, so that late work replaces neither their new address nor its view.
 */
export function untilAddressChanges(): AbortController {
  const wanted = new AbortController();
  addEventListener('popstate', () => wanted.abort(), { signal: wanted.signal });
  return wanted;
}

/** Browsers refuse rapid changes of address: Safari throws, and Chrome ignores them. */
function tryAddress(change: 'pushState' | 'replaceState', entry: object, fragment: string): void {
  try {
    history[change](entry, '', location.pathname + location.search + fragment);
  } catch {
    // The view is still shown, and keepInAddress tries again.
  }
}

export function visit(view: string): void {
  tryAddress('pushState', { view }, '');
}

/**
 * Puts the fragment in the address bar once it is made, unless `signal` gives up on it first. A
 * reload, or a return by Back, finds the view as it was left even before then.
 */
export async function keepInAddress(
  entry: Link,
  making: Promise<string>,
  signal: AbortSignal,
): Promise<void> {
  setAwaitedEntry(entry);
  if (visitedView() !== entry.view) tryAddress('replaceState', entry, location.hash);
  const fragment = await making;
  const write = (retries: number) => {
    if (signal.aborted) return;
    tryAddress('replaceState', entry, fragment);
    if (location.hash === fragment && same(history.state, entry)) setAwaitedEntry();
    else if (retries > 0) setTimeout(write, RETRY_MS, retries - 1);
  };
  write(MOST_RETRIES);
}

/** The changes that take a link's work in. Its rosters never replace others of the same name. */
export function changesFor({ screens, rosters }: Link, store: Store): Change[] {
  const changes: Change[] = [];
  let placed: [string, Screen][] = Object.entries(screens);
  for (const [name, rows] of Object.entries(rosters)) {
    const isFree = (tried: string) =>
      same(store.get('roster', tried) ?? rows, rows) &&
      (tried === name || !Object.hasOwn(rosters, tried));
    let free = name;
    for (let number = 2; !isFree(free); number++) free = `${name} ${number}`;
    changes.push(['roster', free, rows]);
    placed = placed.map(([view, screen]) => [view, withRosterRenamed(screen, name, free)]);
  }
  return [...changes, ...placed.map(([view, screen]): Change => ['screen', view, screen])];
}
