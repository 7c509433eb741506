// All of the answer below its headline.
import { useMemo } from 'preact/hooks';
import { settling } from '../chart/settling';
import { Card } from './Card';
import { Pairing } from './Pairing';
import { shownSections } from './sections';
import { type Answering, isStale } from './useAnswer';

interface Props {
  answering: Answering;
  /** The figure in the cells of a grid. */
  measure: string;
  onMeasure: (measure: string) => void;
}

export function Details({ answering, measure, onMeasure }: Props) {
  const { layout, facts, simulation, write } = answering;
  const estimates = useMemo(
    () => layout && simulation && settling(simulation.estimates, layout.method),
    [simulation?.estimates],
  );
  if (!layout) return null;
  // One roll has no odds, and is drawn as dice.
  const roll = facts?.roll ?? [];
  const shown = roll.length > 0 ? [] : shownSections(layout, measure);
  return (
    <div class="cards" inert={isStale(answering)}>
      {layout.remark && <p class="notice warning">{layout.remark}</p>}
      {roll.length > 0 && (
        <div class="card wide-only">
          <Pairing steps={roll} />
        </div>
      )}
      {estimates && <Card section={estimates} />}
      {shown.map(({ section, choices }, index) => (
        <Card
          key={index}
          section={section}
          choices={choices}
          onChoose={onMeasure}
          write={(format) => write(section.number, format)}
        />
      ))}
      {layout.notes.length > 0 && (
        <ul class="notes" aria-label="Notes">
          {layout.notes.map((note) => (
            <li>{note}</li>
          ))}
        </ul>
      )}
    </div>
  );
}
