// Starmada: a Nova battery, an Admiralty weapon, or the weapon against its Nova conversion.
import type { AttackString } from '../display/display';
import type { Panel } from '../state';
import { SourceForm } from '../ui/SourceForm';
import { isStale } from '../ui/useAnswer';
import { SAMPLES } from './samples';
import { type ControlsProps, sourceAt, startPanel, varied, type View } from './view';

/** The panel holds a source for each edition. */
function edition({ mode }: Panel): number {
  return mode === 'nova' ? 0 : 1;
}

function Columns({ string: { battery, columns } }: { string: AttackString }) {
  return (
    <div class="field">
      <span class="label">{battery ? `${battery}: attack dice` : 'Attack dice'}</span>
      <ol class="string" aria-label="String">
        {columns.map(({ dice, banks, beyond }) => (
          <li class={beyond ? 'beyond' : undefined} aria-current={banks.length > 0}>
            <b>{dice}</b>
            {banks.map((bank) => (
              <small>{bank}</small>
            ))}
          </li>
        ))}
      </ol>
    </div>
  );
}

function Controls({ panel, set, answering }: ControlsProps) {
  const strings = answering.display?.strings ?? [];
  return (
    <SourceForm
      source={sourceAt(panel, edition(panel))}
      index={0}
      answering={answering}
      onChange={(source) => set({ sources: panel.sources.with(edition(panel), source) })}
    >
      {strings.length > 0 && (
        <div inert={isStale(answering)}>
          {strings.map((string) => (
            <Columns string={string} />
          ))}
        </div>
      )}
    </SourceForm>
  );
}

export const starmada: View = {
  title: 'Starmada',
  tab: 'Starmada',
  modes: { nova: 'Nova', admiralty: 'Admiralty', convert: 'Old against new' },
  start: startPanel([varied(SAMPLES.nova, ['bank']), SAMPLES.admiralty], { mode: 'nova' }),
  job: (panel) => ({
    task: panel.mode === 'convert' ? 'convert' : 'run',
    sources: [sourceAt(panel, edition(panel))],
    options: {},
  }),
  offer: (panel) => varied(sourceAt(panel, edition(panel)), ['firing-table']),
  Controls,
};
