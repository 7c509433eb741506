// What the user has kept: named rules, rosters, and whatever was lately replaced.
import { useLayoutEffect, useRef } from 'preact/hooks';
import { titleOf } from '../ask/library';
import { changesFor } from '../state/address';
import { isLink } from '../state/link';
import { isRecord, type Placed, program, screenOf } from '../state/screen';
import { useSession } from '../state/session';
import { download, OpenButton, stemOf, textOf } from '../ui/OpenButton';
import { ROSTER_FILES, RosterCard, rowsOf } from './RosterCard';
import { isOpenable, linkOf } from './links';

/** The version of an exported rule's file, which holds what a link does. */
const FILE_VERSION = 2;

export function SaveForm({
  placed,
  suggested,
  onDone,
}: {
  placed: Placed;
  suggested: string;
  onDone: () => void;
}) {
  const { replace } = useSession();
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  const save = () => {
    const name = field.current?.value.trim() || suggested;
    replace(`Saved as ${name}`, [['saved', name, placed]]);
    onDone();
  };
  return (
    <div class="row naming">
      <span class="box">
        <input
          type="text"
          aria-label="Name to save it by"
          placeholder={suggested}
          ref={field}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            save();
          }}
        />
      </span>
      <button type="button" onClick={save}>
        Save it
      </button>
    </div>
  );
}

function Rules() {
  const { store, replace } = useSession();
  const rules = store.all('saved');
  const open = async (file: File) => {
    const text = await textOf(file);
    const name = store.freeName('saved', stemOf(file));
    if (!/\.json$/i.test(file.name)) {
      replace(`Added ${name}`, [
        ['saved', name, { view: 'program', screen: screenOf(program(text)) }],
      ]);
      return;
    }
    const link: unknown = await new Response(text).json().catch(() => {
      throw new Error(
        `${file.name} was changed or cut short, and is no longer JSON. Export it again.`,
      );
    });
    if (isRecord(link) && Number(link.version) > FILE_VERSION)
      throw new Error(`${file.name} comes from a newer Oddsmith. Reload the page while online.`);
    if (!isLink(link) || !('version' in link) || link.version !== FILE_VERSION || !isOpenable(link))
      throw new Error(`${file.name} is not a rule that this Oddsmith exported.`);
    const changes = changesFor(link, store).map((change): typeof change =>
      change[0] === 'screen' && change[2]
        ? ['saved', name, { view: change[1], screen: change[2] }]
        : change,
    );
    replace(`Added ${name}`, changes);
  };
  const exportWhole = async (name: string, placed: Placed) =>
    download(
      `${name}.json`,
      JSON.stringify({ version: FILE_VERSION, ...(await linkOf(store, placed)) }),
    );

  return (
    <section class="card" aria-label="Rules">
      <div class="card-head">
        <h3>Rules</h3>
        <OpenButton label="Add from a file" accept=".dice,.txt,.json" onOpen={open} />
      </div>
      {rules.length === 0 && (
        <p class="remark">Press Save above any form to keep it here by name.</p>
      )}
      <ul class="items">
        {rules.map(([name, placed]) => {
          const { view, screen } = placed;
          const { kind, text = '' } = screen.rule;
          return (
            <li key={name}>
              <button
                class="quiet item"
                onClick={() => replace(`Opened ${name}`, [['screen', view, screen]], view)}
              >
                <b>{name}</b> <small>{titleOf(kind)}</small>
              </button>
              {kind === 'program' && (
                <button
                  class="quiet"
                  aria-label={`Export the program of ${name}`}
                  onClick={() => download(`${name}.dice`, text)}
                >
                  .dice
                </button>
              )}
              <button
                class="quiet"
                aria-label={`Export ${name}`}
                onClick={() => void exportWhole(name, placed)}
              >
                Export
              </button>
              <button
                class="quiet"
                aria-label={`Delete ${name}`}
                onClick={() => replace(`Deleted ${name}`, [['saved', name, null]])}
              >
                Delete
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

function Steps() {
  const { store, undo } = useSession();
  const steps = store.all('step').reverse();
  const time = (name: string) =>
    new Date(Number(name)).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  if (steps.length === 0) return null;
  return (
    <section class="card" aria-label="Recent changes">
      <h3>Recent changes</h3>
      <ul class="items">
        {steps.map(([name, { label, undid }]) => (
          <li key={name}>
            <span class="item">
              <b>{undid ? `Undone: ${label}` : label}</b> <small>{time(name)}</small>
            </span>
            <button
              class="quiet"
              aria-label={`${undid ? 'Redo' : 'Undo'} ${label}`}
              onClick={() => undo(name)}
            >
              {undid ? 'Redo' : 'Undo'}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Saved() {
  const { store, replace } = useSession();
  const add = (name: string, rows: string[][]) => {
    const free = store.freeName('roster', name);
    replace(`Added ${free}`, [['roster', free, rows]]);
  };
  return (
    <main class="column">
      <h2 tabIndex={-1}>Saved</h2>
      <p class="remark">
        All this is kept in this browser alone. Export whatever you would be sorry to lose.
      </p>
      <Rules />
      <div class="card-head">
        <h3>Rosters</h3>
        <span class="row">
          <button onClick={() => add('My units', [['name']])}>New roster</button>
          <OpenButton
            label="Add CSV or .xlsx"
            accept={ROSTER_FILES}
            onOpen={async (file) => add(stemOf(file), await rowsOf(file))}
          />
        </span>
      </div>
      {store.all('roster').map(([name]) => (
        <RosterCard key={name} name={name} />
      ))}
      <Steps />
    </main>
  );
}
