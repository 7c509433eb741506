// Splits CSV, or cells copied from a spreadsheet, into rows. The library gives them their meaning.
import { dsvFormat } from 'd3-dsv';
import { Refusal } from './job';

export interface Row {
  line: number;
  cells: string[];
}

/** The separator that splits the most rows. Commas lose a tie, being also decimal marks. */
function findSeparator(text: string): string {
  const splitRows = (separator: string) =>
    dsvFormat(separator)
      .parseRows(text)
      .filter((row) => row.length > 1).length;
  return ['\t', ';', ','].reduce((best, next) => (splitRows(next) > splitRows(best) ? next : best));
}

export function splitRows(typed: string): Row[] {
  const text = typed.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const separator = findSeparator(text);

  // d3-dsv takes a quotation mark only as a cell's first character, and never complains of one that
  // is left open, which would swallow the rows after it. So see to those two things first.
  const space = separator === '\t' ? ' *' : '[ \\t]*';
  const quoted = new RegExp(
    `(?<=^|${separator})${space}"(?:((?:[^"]|"")*)"${space}(?=$|${separator}))?`,
    'gm',
  );
  const tidy = text.replace(quoted, (_, inside: string | undefined, at: number) => {
    if (inside !== undefined) return `"${inside}"`;
    const line = text.slice(0, at).split('\n').length;
    throw new Refusal({
      message: `a quotation mark opens a cell on line ${line}, but does not close it`,
      hint: 'quote the whole cell, and write a quotation mark inside it twice',
    });
  });

  let next = 1;
  return dsvFormat(separator).parseRows(tidy, (cells) => {
    const line = next;
    next += cells.join('').split('\n').length;
    return { line, cells };
  });
}
