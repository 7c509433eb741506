// The frame of the page: the views' tabs, the theme, and the state with its link.
import { useLayoutEffect, useState } from 'preact/hooks';
import icon from '/icon.svg?url';
import type { Engine } from '../engine/engine';
import type { Source } from '../engine/job';
import { DAMAGED, keepInAddress, readFragment, writeFragment } from '../link';
import { type Panel, type State, VIEW_NAMES, type ViewName } from '../state';
import { suitsViews, VIEWS } from '../views/views';
import { CopyButton } from './CopyButton';
import { Icon } from './Icon';
import { ThemeButton } from './ThemeButton';
import { Workspace } from './Workspace';

interface Session {
  state: State;
  /** Why the link could not be opened. It stays in the address bar until something is changed. */
  complaint?: string;
}

const FIRST_SCREEN: State = { view: 'saga', panels: {} };

function open(link: State | string, otherwise: State): Session {
  if (typeof link === 'string') return { state: otherwise, complaint: link };
  return suitsViews(link) ? { state: link } : { state: otherwise, complaint: DAMAGED };
}

function panelOf(state: State, view: ViewName): Panel {
  return state.panels[view] ?? VIEWS[view].start;
}

/** A link holds the open view even if it is untouched, since first screens may change. */
function whole(state: State): State {
  return { ...state, panels: { ...state.panels, [state.view]: panelOf(state, state.view) } };
}

/** Follows the address bar, from the first link to any that is pasted later. */
export function App({ engine }: { engine: Engine }) {
  const [session, setSession] = useState<Session>();
  useLayoutEffect(() => {
    const follow = async () => {
      const link = location.hash ? await readFragment(location.hash) : FIRST_SCREEN;
      setSession((was) => open(link, was?.state ?? FIRST_SCREEN));
    };
    onhashchange = () => void follow();
    void follow();
  }, []);
  const update = (change: (state: State) => State) =>
    setSession((was) => was && { state: change(was.state) });
  return session && <Frame engine={engine} session={session} update={update} />;
}

interface Props {
  engine: Engine;
  session: Session;
  update: (change: (state: State) => State) => void;
}

function Frame({ engine, session: { state, complaint }, update }: Props) {
  const view = VIEWS[state.view];

  useLayoutEffect(() => {
    document.title = `${view.title} · Oddsmith`;
    return complaint || state === FIRST_SCREEN ? undefined : keepInAddress(whole(state));
  }, [state, complaint]);

  // Another view starts at its top.
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [state.view]);

  const go = (to: ViewName, change?: (panel: Panel) => Panel) =>
    update((now) => ({
      view: to,
      panels: change ? { ...now.panels, [to]: change(panelOf(now, to)) } : now.panels,
    }));
  const send = (to: ViewName, source: Source) =>
    go(to, (panel) => ({ ...panel, sources: panel.sources.with(0, source), seed: undefined }));
  const link = async () => new URL(await writeFragment(whole(state)), location.href).href;

  return (
    <>
      <header class="top">
        <h1>
          <img src={icon} alt="" width="28" height="28" />
          Oddsmith
        </h1>
        <nav aria-label="Views">
          {VIEW_NAMES.map((name) => (
            <button
              key={name}
              aria-current={name === state.view ? 'page' : undefined}
              onClick={() => go(name)}
            >
              <Icon name={name} />
              {VIEWS[name].tab}
            </button>
          ))}
        </nav>
        <CopyButton text={link}>
          <Icon name="link" />
          Copy link
        </CopyButton>
        <ThemeButton />
      </header>
      {complaint && (
        <p class="notice page-notice" role="alert">
          {complaint}
        </p>
      )}
      <Workspace
        key={state.view}
        engine={engine}
        view={view}
        panel={panelOf(state, state.view)}
        change={(change) => go(state.view, change)}
        send={send}
      />
      <footer>
        All the sums are done on this device, and nothing is sent anywhere. Oddsmith is not
        affiliated with AnyDice or the games’ publishers. <a href="licences.txt">Licences</a>
      </footer>
    </>
  );
}
