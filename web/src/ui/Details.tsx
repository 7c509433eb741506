// All of the answer below its headline.
import { useMemo } from 'preact/hooks';
import type { Display, Estimate, Section } from '../display/display';
import { capitalised, SHOW_TITLES } from '../display/words';
import type { Lens, Save } from '../engine/job';
import { Card } from './Card';
import { inPageWords } from './Complaint';
import { isStale } from './Headline';
import { Pairing } from './Pairing';
import { Segments } from './Segments';
import { type Answering, MOST_TRIALS } from './useAnswer';

interface Props {
  answering: Answering;
  set: (lens: Partial<Lens>) => void;
  write: (save: Save) => Promise<string>;
}

function closingSection(estimates: Estimate[], { method }: Display): Section | undefined {
  const last = estimates.at(-1);
  if (!last) return undefined;
  const exact =
    last.exact === undefined
      ? ''
      : ` Dashed lines mark the exact values: the mean is ${last.exact.toFixed(4)}.`;
  return {
    title: `${last.name}: the estimate as trials grow`,
    chart: { type: 'closing', estimates, mostTrials: MOST_TRIALS },
    tables: [],
    notes: [`${method} The mean is about ${last.mean.toFixed(4)}.${exact}`],
  };
}

export function Details({ answering, set, write }: Props) {
  const { display, question, simulation, forms } = answering;
  const { job, lens } = question;
  const closing = useMemo(
    () => display && simulation && closingSection(simulation.estimates, display),
    [simulation?.estimates],
  );
  const rolled = Boolean(display?.roll.length);
  return (
    <div class="details">
      {!rolled && (
        <div class="toolbar">
          <Segments
            label="Chances to show"
            choices={SHOW_TITLES}
            chosen={lens.show}
            onChange={(show) => set({ show })}
          />
          {simulation && <button onClick={answering.restart}>Back to exact</button>}
          {job.task !== 'fit' && job.task !== 'duel' && (
            <button onClick={answering.simulate}>Simulate</button>
          )}
        </div>
      )}
      {display && (
        <div class="cards" inert={isStale(answering)}>
          {display.warnings.map((warning) => (
            <p class="notice warning" role="status">
              {capitalised(inPageWords(warning, forms))}
            </p>
          ))}
          {rolled && (
            <div class="card wide-only">
              <Pairing steps={display.roll} />
            </div>
          )}
          {closing && <Card section={closing} caption={display.caption} />}
          {display.sections.map((section, index) => (
            <Card
              key={index}
              section={section}
              caption={display.caption}
              onMeasure={(measure) => set({ measure })}
              write={(format) => write({ section: index, format })}
            />
          ))}
          {display.notes.length > 0 && (
            <ul class="notes" aria-label="Notes">
              {display.notes.map((note) => (
                <li>{inPageWords(note, forms)}</li>
              ))}
            </ul>
          )}
        </div>
      )}
    </div>
  );
}
