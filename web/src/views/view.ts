import type { FunctionComponent } from 'preact';
import type { Input, Job, Source, SourceKind, Values } from '../engine/job';
import type { Panel } from '../state';
import type { Answering } from '../ui/useAnswer';

export interface ControlsProps {
  panel: Panel;
  set: (part: Partial<Panel>) => void;
  answering: Answering;
}

export interface View {
  title: string;
  tab: string;
  /** Its controls need more room. */
  wide?: boolean;
  modes?: Record<string, string>;
  /** Its first screen. It never has fewer sources than this does. */
  start: Panel;
  /** Set if sources can be added. */
  mostSources?: number;
  job: (panel: Panel) => Job;
  /** The source that may be taken on to compare, duel or fit. */
  offer?: (panel: Panel) => Source | undefined;
  Controls: FunctionComponent<ControlsProps>;
}

export function startPanel(sources: Source[], part: Partial<Panel> = {}): Panel {
  return { mode: '', show: 'exactly', measure: '', options: {}, sources, ...part };
}

export function game(kind: SourceKind, values: Values): Source {
  return { kind, text: '', values };
}

export function program(text: string): Source {
  return { kind: 'program', text, values: {} };
}

export function sourceAt({ sources }: Panel, index: number): Source {
  return sources[index] ?? program('');
}

/** The option as typed, or its default if the field is blank. */
export function inForce({ name, preset }: Input, options: Values): string {
  return options[name]?.trim() ? options[name] : preset;
}

/** The source less some of its values, and with others. */
export function varied(source: Source, without: string[], values: Values = {}): Source {
  const kept = Object.entries(source.values).filter(([name]) => !without.includes(name));
  return { ...source, values: { ...Object.fromEntries(kept), ...values } };
}
