// Which columns of a roster the library reads for a program. src/model/roster_header.c has the
// same headings, and a test holds these to those.
import type { Rows } from '../state/screen';
import type { Input } from './library';

const HEALTH = /^(health(points)?|hitpoints|hp|life(points)?|lives|wounds|hull(points)?|armies)$/;
const POINTS = /^(points?(cost|value)?|pts|(unit)?cost|price)$/;
const NAME = /^(names?|unit(name|s)?|model|character|figure)$/;
const SIDE = /^(side|team|faction)$/;

/** Headings are compared by their letters and digits, without any remark in brackets. */
function lettersOf(heading: string): string {
  return heading.toLowerCase().replace(/[([].*|[^a-z\d]/gs, '');
}

export function isHealthHeading(heading: string): boolean {
  return HEALTH.test(lettersOf(heading));
}

export function isStat({ group, kind }: Input): boolean {
  return group !== '' && kind !== 'unit' && kind !== 'sheet';
}

/** What a stat's column is usually headed: "feel no pain" for TARGET.FEEL_NO_PAIN. */
export function headingOf({ name }: Input): string {
  return name.replace(/^.*\./, '').replaceAll('_', ' ').toLowerCase();
}

/** Whether the column holds this stat, or the names of this group of units. */
export function isHeadingOf(input: Input, heading: string): boolean {
  const own = headingOf(input);
  const headings =
    input.kind === 'unit' ? [own, `${own} name`] : isStat(input) ? [own, input.group + own] : [];
  return headings.some((each) => lettersOf(each) === lettersOf(heading));
}

/** The rows from the headings down, which are the first row with the most names and stats. */
function withoutTitle(rows: Rows, inputs: Input[]): Rows {
  const scores = rows.map((row) => {
    const stats = inputs.filter(
      (input) => isStat(input) && row.some((cell) => isHeadingOf(input, cell)),
    );
    const found = stats.length + Number(row.some((cell) => NAME.test(lettersOf(cell))));
    return 2 * found + Number(found > 0 && row.filter(Boolean).length > 1);
  });
  return rows.slice(scores.indexOf(scores.reduce((a, b) => Math.max(a, b), 0)));
}

/** A battle asks about such a column. Were it left out, each unit would fall to one hit. */
function mayBeHealth([heading = '', ...cells]: string[]): boolean {
  const filled = cells.filter((cell) => /[\p{L}\p{N}]/u.test(cell));
  const numbers = filled.filter((cell) => /^\W*\d/.test(cell));
  return !/^\s*[([]/.test(heading) && numbers.length > 0 && 2 * numbers.length >= filled.length;
}

/** The roster with only the columns that the rule, its battles and its prices read. */
export function usedColumns(
  whole: Rows,
  inputs: Input[],
  needsHealth: boolean,
): { rows: Rows; unused: string[] } {
  const rows = withoutTitle(whole, inputs);
  const [headings = []] = rows;
  const lacksHealth = needsHealth && !headings.some(isHealthHeading);
  const isUsed = headings.map(
    (heading, x) =>
      [NAME, SIDE, POINTS, HEALTH].some((known) => known.test(lettersOf(heading))) ||
      inputs.some((input) => isHeadingOf(input, heading)) ||
      (lacksHealth && mayBeHealth(rows.map((row) => row[x] ?? ''))),
  );
  return {
    rows: rows.map((row) => row.filter((_, x) => isUsed[x])),
    unused: headings.filter((heading, x) => !isUsed[x] && heading.trim() !== ''),
  };
}
