// The frame of the page: its tabs, undoing, and the address that follows the view in sight.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import icon from '/icon.svg?url';
import { catalogue, listed } from '../ask/library';
import { capitalised } from '../words';
import {
  changesFor,
  keepInAddress,
  readAddress,
  untilAddressChanges,
  visit,
  visitedView,
} from '../state/address';
import { DAMAGED, TOO_LONG, writeFragment } from '../state/link';
import { type Session, SessionContext } from '../state/session';
import type { Store } from '../state/store';
import { CopyButton } from '../ui/CopyButton';
import { Icon } from '../ui/Icon';
import { lazy } from '../ui/lazy';
import { ThemeButton } from '../ui/ThemeButton';
import { Gallery } from './Gallery';
import { isOpenable, isView, sharedLinkOf, wholeOf } from './links';
import { Saved } from './Saved';
import { kindOf, screenIn } from './starts';
import { Workspace } from './Workspace';

const Learn = lazy(async () => (await import('./Learn')).Learn);

const TABS = ['games', 'program', 'tools', 'saved', 'learn'] as const;
type Tab = (typeof TABS)[number];

const TOAST_MS = 6000;
const UNKEPT =
  'This browser is not keeping your work. Copy the link, or export from Saved, before you close the tab.';

function tabOf(view: string): Tab {
  if (catalogue.analyses.some(({ name }) => name === view)) return 'tools';
  return TABS.find((tab) => tab === view.split('/')[0]) ?? 'games';
}

function firstViewOf(tab: Tab): string {
  if (tab === 'tools') return catalogue.analyses[0]?.name ?? 'games';
  return tab === 'learn' ? 'learn/tutorial' : tab;
}

async function fragmentOf(store: Store, view: string): Promise<string> {
  if (!kindOf(view)) return `#${view}`;
  return writeFragment(await sharedLinkOf(store, { view, screen: screenIn(store, view) }));
}

interface Shown {
  view: string;
  /** Why the address could not be opened. It stays as it is until something is changed. */
  complaint?: string;
}

/** Keeps the address in step with the view. True while what is in sight is too long for one. */
function useAddress(store: Store, shown: Shown | undefined): boolean {
  const [isTooLong, setTooLong] = useState(false);
  const view = shown?.complaint ? undefined : shown?.view;
  const entry =
    view === undefined
      ? undefined
      : kindOf(view)
        ? wholeOf(store, { view, screen: screenIn(store, view) })
        : { view, screens: {}, rosters: {} };
  useLayoutEffect(() => {
    if (!entry) return undefined;
    const wanted = untilAddressChanges();
    const making = fragmentOf(store, entry.view).catch(() => '');
    void keepInAddress(entry, making, wanted.signal);
    void making.then((fragment) => wanted.signal.aborted || setTooLong(fragment === ''));
    return () => wanted.abort();
  }, [shown, JSON.stringify(entry)]);
  return isTooLong;
}

export function App({ store }: { store: Store }) {
  const [shown, setShown] = useState<Shown>();
  const [, setEdits] = useState(0);
  /** The step that was just taken, while its undoing is on offer. */
  const [toast, setToast] = useState<string>();
  const lastViews = useRef(new Map<Tab, string>());
  const isTooLong = useAddress(store, shown);

  useLayoutEffect(() => {
    const follow = async () => {
      const isReload = visitedView() !== undefined;
      const { signal } = untilAddressChanges();
      const link = await readAddress();
      if (signal.aborted) return;
      const last = store.get('view', 'last');
      const view = last && isView(last) ? last : (catalogue.games[0]?.name ?? 'program');
      if (link === undefined) setShown({ view });
      else if (typeof link === 'string' || !isOpenable(link))
        setShown({ view, complaint: typeof link === 'string' ? link : DAMAGED });
      else {
        const changes = changesFor(link, store);
        if (link.view === 'form' && link.screens.form && !isReload)
          changes.push(['given', 'form', link]);
        const losesWork = changes.some(
          ([shelf, name]) => shelf === 'screen' && store.get(shelf, name),
        );
        if (losesWork)
          setToast(store.replace({ label: 'Opened a link', view: link.view, changes }));
        else store.change(...changes);
        setShown({ view: link.view });
      }
    };
    store.onChange = () => {
      setEdits((edits) => edits + 1);
      setShown((was) => (was?.complaint ? { view: was.view } : was));
    };
    onpopstate = () => {
      const view = visitedView();
      if (view !== undefined && isView(view)) setShown({ view });
      else void follow();
    };
    void follow();
  }, []);

  useLayoutEffect(() => {
    const timer = setTimeout(setToast, TOAST_MS, undefined);
    return () => clearTimeout(timer);
  }, [toast]);

  const view = shown?.view;
  useLayoutEffect(() => {
    if (view === undefined) return;
    // A shared form is called after its game, once that is known.
    if (view !== 'form')
      document.title = `${listed(view)?.title ?? capitalised(tabOf(view))} · Oddsmith`;
    const isFirst = lastViews.current.size === 0;
    lastViews.current.set(tabOf(view), view);
    if (!shown?.complaint) store.change(['view', 'last', view]);
    // The button that led here is gone, so the keyboard carries on from the new view's heading.
    if (!isFirst && document.activeElement === document.body)
      document.querySelector<HTMLElement>('main h2')?.focus({ preventScroll: true });
  }, [view]);
  if (view === undefined) return null;

  const go = (to: string) => {
    if (to === view) return;
    visit(to);
    setShown({ view: to });
    scrollTo(0, 0);
  };
  const session: Session = {
    store,
    go,
    replace: (label, changes, to = view) => {
      setToast(store.replace({ label, view: to, changes }));
      go(to);
    },
    undo: (name) => {
      const to = store.get('step', name)?.view;
      setToast(store.undo(name));
      if (to !== undefined && isView(to)) go(to);
    },
  };
  const [lastName, last] = store.all('step').findLast(([, { undid }]) => !undid) ?? [];
  const toasted = toast === undefined ? undefined : store.get('step', toast);
  const notices = [shown?.complaint, isTooLong && TOO_LONG, store.failing && UNKEPT];
  // A tab leads back to where it was left, and from there to its start.
  const viewOf = (tab: Tab) =>
    (tab !== tabOf(view) && lastViews.current.get(tab)) || firstViewOf(tab);

  return (
    <SessionContext.Provider value={session}>
      <header class="top">
        <h1>
          <img src={icon} alt="" width="28" height="28" />
          Oddsmith
        </h1>
        <nav aria-label="Views">
          {TABS.map((tab) => (
            <button
              key={tab}
              aria-current={tab === tabOf(view) ? 'page' : undefined}
              onClick={() => go(viewOf(tab))}
            >
              <Icon name={tab} />
              {capitalised(tab)}
            </button>
          ))}
        </nav>
        <button
          class="quiet"
          aria-label="Undo"
          title={last && `Undo: ${last.label}`}
          aria-disabled={!last}
          onClick={() => lastName && session.undo(lastName)}
        >
          <Icon name="undo" />
        </button>
        <CopyButton text={async () => new URL(await fragmentOf(store, view), location.href).href}>
          <Icon name="link" />
          Copy link
        </CopyButton>
        <ThemeButton />
      </header>
      {notices.map(
        (notice) =>
          notice && (
            <p class="notice page-notice" role="alert">
              {notice}
            </p>
          ),
      )}
      {kindOf(view) ? (
        <Workspace key={view} view={view} />
      ) : view === 'games' ? (
        <Gallery />
      ) : view === 'saved' ? (
        <Saved />
      ) : (
        <Learn place={view.slice('learn/'.length)} />
      )}
      <footer>
        All the sums are done on this device, and nothing is sent anywhere. Oddsmith is not
        affiliated with AnyDice or the games’ publishers. <a href="licences.txt">Licences</a>
        <div class="toast" role="status">
          {toast && toasted && (
            <>
              <span>{toasted.undid ? `Undone: ${toasted.label}` : toasted.label}</span>
              <button
                aria-label={`${toasted.undid ? 'Redo' : 'Undo'} this`}
                onClick={() => session.undo(toast)}
              >
                {toasted.undid ? 'Redo' : 'Undo'}
              </button>
            </>
          )}
        </div>
      </footer>
    </SessionContext.Provider>
  );
}
