// A roster's cells, to type and paste in as in a spreadsheet.
import { tsvParseRows } from 'd3-dsv';
import { useRef, useState } from 'preact/hooks';
import { cellsOf } from '../ask/library';
import { NAME_HEADING, type Rows } from '../state/screen';
import { Icon } from '../ui/Icon';

/** More rows than this are drawn only when asked for, since each cell is a control. */
const PAGE = 60;

interface Props {
  rows: Rows;
  /** The row that the library refuses, counting from 1. */
  faultyRow: number | undefined;
  /** With a label, the change can be undone. */
  onChange: (rows: Rows, label?: string) => void;
  /** Told when the user leaves a unit's name changed. */
  onRename: (from: string, to: string) => void;
}

function widthOf(rows: Rows): number {
  return rows.reduce((most, row) => Math.max(most, row.length), 0);
}

/** The rows with `block` written over them from a cell on, less empty rows and columns at the end. */
function overwritten(rows: Rows, top: number, left: number, block: Rows): Rows {
  const width = Math.max(widthOf(rows), left + widthOf(block));
  const cells = Array.from({ length: Math.max(rows.length, top + block.length) }, (_, y) =>
    Array.from({ length: width }, (_, x) => block[y - top]?.[x - left] ?? rows[y]?.[x] ?? ''),
  );
  const used = widthOf(cells.map((row) => row.slice(0, row.findLastIndex(Boolean) + 1)));
  return cells
    .slice(0, cells.findLastIndex((row) => row.some(Boolean)) + 1)
    .map((row) => row.slice(0, used));
}

/**
 * The cells of a paste. A whole roster, or whole rows of CSV, are read as a file is. Anything else
 * is a block from a spreadsheet, whose empty cells must keep their places and whose commas are text.
 */
async function blockOf(text: string, y: number, x: number): Promise<Rows> {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  const isCsv = x === 0 && !text.includes('\t') && lines.every((line) => /[,;|]/.test(line));
  if (x + y === 0 || isCsv) return cellsOf(text);
  return tsvParseRows(text).map((row) => row.map((cell) => cell.trim()));
}

export function RosterGrid({ rows, faultyRow, onChange, onRename }: Props) {
  const table = useRef<HTMLTableElement>(null);
  /** What the cell with the focus held when it got it. */
  const entered = useRef('');
  const [most, setMost] = useState(PAGE);
  const [failure, setFailure] = useState('');
  const [headings = []] = rows;
  // An empty row and column always wait at the end.
  const columns = Array.from({ length: widthOf(rows) + 1 }, (_, x) =>
    Math.min(
      22,
      rows.reduce((longest, row) => Math.max(longest, row[x]?.length ?? 0), x === 0 ? 9 : 5),
    ),
  );
  const shown = [...(rows.length > 0 ? rows : [[]]), []].slice(0, Math.max(most, faultyRow ?? 0));

  const paste = (event: ClipboardEvent, y: number, x: number) => {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    // A spreadsheet ends even a lone cell with a line end.
    if (!/[\t\r\n]/.test(text.replace(/[\r\n]+$/, ''))) return;
    event.preventDefault();
    // A table that is pasted into the corner is a whole roster, of which nothing old should remain.
    blockOf(text, y, x).then(
      (block) => {
        setFailure('');
        onChange(overwritten(x + y === 0 ? [] : rows, y, x, block), 'Pasted into the roster');
      },
      (error: unknown) => setFailure(`That could not be pasted: ${(error as Error).message}.`),
    );
  };
  const leave = (typed: string, y: number, x: number) => {
    const [from, to] = [entered.current.trim(), typed.trim()];
    entered.current = typed;
    const isName = y > 0 && NAME_HEADING.test(headings[x]?.trim() ?? '');
    if (isName && /\p{L}/u.test(from) && to && rows.every((row) => row[x]?.trim() !== from))
      onRename(from, to);
  };
  const move = (event: KeyboardEvent, y: number, x: number) => {
    const by = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const next = table.current?.rows[y + by]?.cells[x]?.querySelector('input');
    next?.focus();
    next?.select();
  };

  return (
    <>
      <div class="grid scrolls">
        <table ref={table}>
          <tbody>
            {shown.map((row, y) => (
              <tr key={y} class={y + 1 === faultyRow ? 'faulty' : undefined}>
                {columns.map((width, x) => (
                  <td key={x}>
                    <input
                      type="text"
                      style={{ minWidth: `calc(${width + 1}ch + 16px)` }}
                      aria-label={
                        y === 0
                          ? `Heading ${x + 1}`
                          : `Row ${y + 1}, ${headings[x] || `column ${x + 1}`}`
                      }
                      placeholder={
                        y === 0
                          ? x === 0
                            ? 'name'
                            : '+ stat'
                          : x === 0 && y >= rows.length
                            ? '+ unit'
                            : ''
                      }
                      autocomplete="off"
                      autocapitalize="off"
                      spellcheck={false}
                      value={row[x] ?? ''}
                      onInput={(event) =>
                        onChange(overwritten(rows, y, x, [[event.currentTarget.value]]))
                      }
                      onFocus={({ currentTarget }) => (entered.current = currentTarget.value)}
                      onChange={({ currentTarget }) => leave(currentTarget.value, y, x)}
                      onPaste={(event) => paste(event, y, x)}
                      onKeyDown={(event) => move(event, y, x)}
                    />
                  </td>
                ))}
                <td>
                  {y < rows.length && (
                    <button
                      type="button"
                      class="quiet"
                      aria-label={`Remove row ${y + 1}`}
                      onClick={() => onChange(rows.toSpliced(y, 1), `Removed ${row[0] || 'a row'}`)}
                    >
                      <Icon name="close" />
                    </button>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {shown.length <= rows.length && (
        <button type="button" onClick={() => setMost(most * 4)}>
          Show more of the {rows.length} rows
        </button>
      )}
      {failure && (
        <p class="notice" role="alert">
          {failure}
        </p>
      )}
    </>
  );
}
