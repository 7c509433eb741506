// All of the answer below its headline.
import { useMemo } from 'preact/hooks';
import type { Display, Estimate, Section } from '../display/display';
import { capitalised, decimal, SHOW_TITLES } from '../display/words';
import type { Lens, Save } from '../engine/job';
import { Card } from './Card';
import { inPageWords } from './Complaint';
import { Pairing } from './Pairing';
import { Segments } from './Segments';
import { type Answering, drawSeed, isStale, MOST_TRIALS } from './useAnswer';

interface Props {
  answering: Answering;
  look: (how: Partial<Lens & { seed: number }>) => void;
  write: (save: Save) => Promise<string>;
}

function closingSection(estimates: Estimate[], { method }: Display): Section | undefined {
  const last = estimates.at(-1);
  if (!last) return undefined;
  const exact =
    last.exact === undefined
      ? ''
      : ` Dashed lines mark the exact values: the mean is ${decimal(last.exact, 4)}.`;
  return {
    title: `${last.name}: the estimate as trials grow`,
    chart: { type: 'closing', estimates, mostTrials: MOST_TRIALS },
    tables: [],
    notes: [`${method} The mean is about ${decimal(last.mean, 4)}.${exact}`],
  };
}

export function Details({ answering, look, write }: Props) {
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
            onChange={(show) => look({ show })}
          />
          {simulation && <button onClick={() => look({ seed: undefined })}>Back to exact</button>}
          {job.task !== 'fit' && job.task !== 'duel' && (
            <button onClick={() => look({ seed: drawSeed() })}>Simulate</button>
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
              onMeasure={(measure) => look({ measure })}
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
