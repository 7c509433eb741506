// What the page asks of the worker, and what it hears back.
import type { Display } from '../display/display';

export const SOURCE_KINDS = ['saga', 'nova', 'admiralty', 'program', 'table'] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];
export type Values = Record<string, string>;

/** A model as the user typed it. `text` is a program's or a table's. An empty value is unset. */
export interface Source {
  kind: SourceKind;
  text: string;
  values: Values;
}

export interface Job {
  task: 'run' | 'compare' | 'duel' | 'fit' | 'convert';
  sources: Source[];
  /** The arguments of a duel or a fit. */
  options: Values;
  simulation?: { trials: number; seed: number };
}

/** In the order of odds_input_part. */
export const INPUT_PARTS = [
  'name',
  'alias',
  'kind',
  'label',
  'help',
  'preset',
  'least',
  'most',
  'choices',
  'position',
] as const;

/** A row of a model's table of inputs. */
export type Input = Record<(typeof INPUT_PARTS)[number], string>;

export interface Problem {
  message: string;
  hint?: string;
  /** The source and the input at fault, where they are known. */
  source?: number;
  input?: string;
  place?: Place;
}

export interface Place {
  line: number;
  column: number;
  before: string;
  fault: string;
  after: string;
}

/** A problem that is the user's to mend. Any other exception means that the worker broke. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

/** In the order of odds_view. */
export const SHOWS = ['exactly', 'at-least', 'at-most', 'summary'] as const;
export type Show = (typeof SHOWS)[number];

/** How to look at a report. `measure` names the figure in the cells of a grid. */
export interface Lens {
  show: Show;
  measure: string;
}

/** Asks for one section, however long, as text. */
export interface Save {
  section: number;
  format: 'csv' | 'markdown';
}

export interface Question {
  job: Job;
  lens: Lens;
  save?: Save;
}

export interface Answer {
  display?: Display;
  text?: string;
  problem?: Problem;
}

/** The inputs of each source, as far as the sources could be read. */
export type Forms = (Input[] | undefined)[];

export type Reply = { forms: Forms } | { progress: number } | { answer: Answer };
