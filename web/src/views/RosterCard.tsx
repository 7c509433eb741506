// One named roster: its grid, and the ways in and out of it.
import { csvFormatRows } from 'd3-dsv';
import { useContext } from 'preact/hooks';
import { cellsOf } from '../ask/library';
import { FormContext } from '../forms/form';
import {
  isRosterInput,
  rosterNames,
  type Rows,
  rulesIn,
  same,
  withRosterRenamed,
} from '../state/screen';
import { useSession } from '../state/session';
import type { Change, Store } from '../state/store';
import { NOT_LOADED } from '../ui/lazy';
import { download, OpenButton, textOf } from '../ui/OpenButton';
import { withUnitRenamed } from './armies';
import { RosterGrid } from './RosterGrid';
import { rosterIn } from './starts';

export const ROSTER_FILES = '.csv,.tsv,.txt,.md,.xlsx';

async function workbookRows(file: File): Promise<Rows> {
  const reader = await import('./workbook').catch(() => {
    throw new Error(NOT_LOADED);
  });
  return reader.workbookRows(file);
}

export async function rowsOf(file: File): Promise<Rows> {
  if (/\.(xls|ods|numbers)$/i.test(file.name))
    throw new Error(
      `${file.name} is a kind of workbook that the page cannot read. Save it as .xlsx, or as CSV UTF-8.`,
    );
  const isWorkbook = /\.xls[xm]$/i.test(file.name);
  const rows = await (isWorkbook ? workbookRows(file) : cellsOf(await textOf(file)));
  if (rows.length === 0) throw new Error(`${file.name} is empty.`);
  return rows;
}

/** A spreadsheet must not run a cell as a formula, and needs a byte-order mark to read accents. */
function csvOf(rows: Rows): string {
  const isFormula = (cell: string) => /^\s*[-+=@]/.test(cell) && !/^[-+]?[\d.]+$/.test(cell.trim());
  const safe = rows.map((row) => row.map((cell) => (isFormula(cell) ? `'${cell}` : cell)));
  return `\uFEFF${csvFormatRows(safe)}\n`;
}

/** Everything that uses the roster follows it to its new name, or lets go of it if that is ''. */
function renaming(store: Store, from: string, to: string): Change[] {
  const uses = ({ rule }: { rule: Parameters<typeof rosterNames>[0] }) =>
    rosterNames(rule).includes(from);
  return [
    ['roster', from, null],
    ...store
      .all('screen')
      .filter(([, screen]) => uses(screen))
      .map(([view, screen]): Change => ['screen', view, withRosterRenamed(screen, from, to)]),
    ...store
      .all('saved')
      .filter(([, { screen }]) => uses(screen))
      .map(([name, { view, screen }]): Change => [
        'saved',
        name,
        { view, screen: withRosterRenamed(screen, from, to) },
      ]),
  ];
}

export function RosterCard({ name, folded }: { name: string; folded?: boolean }) {
  const { store, replace } = useSession();
  const form = useContext(FormContext);
  const rows = rosterIn(store, name) ?? [];
  const setRows = (changed: Rows, label?: string) =>
    label ? replace(label, [['roster', name, changed]]) : store.change(['roster', name, changed]);
  const rename = (field: HTMLInputElement) => {
    const typed = field.value.trim();
    field.value = name;
    if (typed === '' || typed === name) return;
    const free = store.freeName('roster', typed);
    // An untouched first screen is not stored yet, and would keep the old name.
    form?.set({});
    replace('Renamed the roster', [...renaming(store, name, free), ['roster', free, rows]]);
  };
  const renameUnit = (from: string, to: string) => {
    if (!form) return;
    const rule = withUnitRenamed(form.screen.rule, name, from, to);
    if (!same(rule, form.screen.rule)) form.set({ rule });
  };
  const { input = '', place } = form?.answering.problem ?? {};
  const isAtFault =
    isRosterInput(input) &&
    form &&
    rulesIn(form.screen.rule).some(({ values }) => values[input] === name);

  const contents = (
    <>
      <div class="card-head">
        <input
          class="title"
          type="text"
          aria-label="Roster's name"
          key={name}
          defaultValue={name}
          onChange={(event) => rename(event.currentTarget)}
        />
        <span class="actions">
          <OpenButton
            label="Open CSV or .xlsx"
            accept={ROSTER_FILES}
            onOpen={async (file) => setRows(await rowsOf(file), `Opened ${file.name}`)}
          />
          <button
            type="button"
            class="quiet"
            aria-label={`Export ${name}`}
            onClick={() => download(`${name}.csv`, csvOf(rows))}
          >
            Export
          </button>
          {!form && (
            <button
              type="button"
              class="quiet"
              aria-label={`Delete ${name}`}
              onClick={() => replace(`Deleted ${name}`, renaming(store, name, ''))}
            >
              Delete
            </button>
          )}
        </span>
      </div>
      <RosterGrid
        rows={rows}
        faultyRow={isAtFault ? place?.line : undefined}
        onChange={setRows}
        onRename={renameUnit}
      />
      <p class="remark">
        Type, or paste cells from a spreadsheet. Columns for health and points serve battles and
        prices.
      </p>
    </>
  );
  return (
    <section class="card roster" aria-label={`Roster ${name}`}>
      {folded ? (
        // It opens on a fault, and stays open once that is mended.
        <details ref={(fold) => void (isAtFault && fold?.setAttribute('open', ''))}>
          <summary>See or change the roster</summary>
          {contents}
        </details>
      ) : (
        contents
      )}
    </section>
  );
}
