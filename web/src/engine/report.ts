// The part of the JSON report's tree that the page reads. docs/reports.md describes all of it.

/** A bigint only where a number would lose digits. */
export type Whole = number | bigint;

export interface Figure {
  p: number;
  low?: number;
  high?: number;
  exact?: number;
}

export interface Viewed extends Figure {
  at_least?: Figure;
  at_most?: Figure;
}

export interface Outcome extends Viewed {
  value: Whole;
}

export interface Band extends Viewed {
  name: string;
  from: Whole;
}

export type Setting = string | boolean | Whole;

export interface Result {
  name: string;
  series: string;
  unit?: string;
  inputs: Record<string, Setting>;
  axes: string[];
  notes: string[];
  trials?: number;
  seed?: Whole;
  mean?: number;
  mean_low?: number;
  mean_high?: number;
  exact_mean?: number;
  sd?: number;
  min?: Whole;
  q1?: Whole;
  median?: Whole;
  q3?: Whole;
  max?: Whole;
  outcomes: Outcome[];
  bands?: Band[];
  given?: Figure;
  cut?: Figure;
}

export type Kind = 'text' | 'whole' | 'number' | 'gain' | 'flag' | 'chance' | 'blank';
export type Entry = Record<string, Setting | Figure | undefined>;

export interface TableLayout {
  key: string;
  title?: string;
  sideways: boolean;
  columns: { key: string; title?: string; kind: Kind }[];
}

export interface Report {
  title?: string;
  notes: string[];
  warnings: string[];
  tables_lead: boolean;
  side_by_side: boolean;
  results: Result[];
  tables: TableLayout[];
}

/** The rows of one of the report's tables; none if it has no such table. */
export function entries<Row = Entry>(report: Report, key: string): Row[] {
  return (report as unknown as Record<string, Row[] | undefined>)[key] ?? [];
}
