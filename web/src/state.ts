// All that the user has chosen or typed. Links hold it, so what is here must keep its meaning.
import { type Lens, SHOWS, type Source, SOURCE_KINDS, type Values } from './engine/job';

export const VIEW_NAMES = ['saga', 'starmada', 'program', 'compare', 'duel', 'fit'] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

/** The state of one view. */
export interface Panel extends Lens {
  mode: string;
  sources: Source[];
  options: Values;
  /** Set while the answer is simulated. */
  seed?: number;
}

export interface State {
  view: ViewName;
  /** The views that have been opened. */
  panels: Partial<Record<ViewName, Panel>>;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isOneOf(names: readonly string[], value: unknown): boolean {
  return typeof value === 'string' && names.includes(value);
}

function isValues(value: unknown): boolean {
  return isRecord(value) && Object.values(value).every((text) => typeof text === 'string');
}

function isSource(value: unknown): boolean {
  return (
    isRecord(value) &&
    isOneOf(SOURCE_KINDS, value.kind) &&
    typeof value.text === 'string' &&
    isValues(value.values)
  );
}

function isPanel(value: unknown): boolean {
  return (
    isRecord(value) &&
    typeof value.mode === 'string' &&
    isOneOf(SHOWS, value.show) &&
    typeof value.measure === 'string' &&
    isValues(value.options) &&
    (value.seed === undefined || value.seed === Number(value.seed) >>> 0) &&
    Array.isArray(value.sources) &&
    value.sources.every(isSource)
  );
}

export function isState(value: unknown): value is State {
  return (
    isRecord(value) &&
    isOneOf(VIEW_NAMES, value.view) &&
    isRecord(value.panels) &&
    Object.entries(value.panels).every(
      ([name, panel]) => isOneOf(VIEW_NAMES, name) && isPanel(panel),
    )
  );
}
