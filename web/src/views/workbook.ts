// The cells of an .xlsx file. It is loaded only when one is opened.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import read from 'read-excel-file/universal';
import { mapValues, NAME_HEADING, type Rows } from '../state/screen';

/**
 * The reader gives a cell that holds an error, such as #DIV/0!, as an empty one, whose stat would
 * quietly take its default. Marked as text it is kept, and refused as it would be in CSV.
 */
async function withErrorsAsText(file: File): Promise<Blob> {
  const parts = unzipSync(new Uint8Array(await file.arrayBuffer()));
  const marked = mapValues(parts, (bytes, name) =>
    name.includes('worksheets/')
      ? strToU8(strFromU8(bytes).replace(/(<(?:\w+:)?c\s[^<>]*\bt=)"e"/g, '$1"str"'))
      : bytes,
  );
  return new Blob([new Uint8Array(zipSync(marked, { level: 0 }))]);
}

/** Whether the row is a roster's headings, and not a line of notes. */
function namesUnits(row: unknown[]): boolean {
  const cells = row.filter((cell) => typeof cell === 'string');
  return cells.length > 1 && cells.some((cell) => NAME_HEADING.test(cell));
}

/** The first sheet with a column of names, or else the first that has anything in it. */
export async function workbookRows(file: File): Promise<Rows> {
  const sheets = await withErrorsAsText(file)
    .then((workbook) => read(workbook))
    .catch(() => {
      throw new Error(`${file.name} could not be read. Save it again as .xlsx, or as CSV UTF-8.`);
    });
  const filled = sheets.map(({ data }) => data).filter((rows) => rows.length > 0);
  const cells = filled.find((rows) => rows.some(namesUnits)) ?? filled[0] ?? [];
  return cells.map((row, y) =>
    row.map((cell) => {
      // Spreadsheets turn 1-3 or 1/2 into a date, and what was typed is then lost.
      if (cell instanceof Date)
        throw new Error(
          `Row ${y + 1} of ${file.name} has a date. Format that cell as text, and type it again.`,
        );
      return typeof cell === 'boolean' ? (cell ? 'yes' : 'no') : String(cell ?? '');
    }),
  );
}
