// Dungeon Saga: one attack, a sweep of its dice, a roster's grid, and one roll.
import roster from '../../../examples/roster.csv?raw';
import type { Job } from '../engine/job';
import type { Panel } from '../state';
import { Field, pageInput } from '../ui/Field';
import { isStale } from '../ui/Headline';
import { Pairing } from '../ui/Pairing';
import { SourceForm } from '../ui/SourceForm';
import { drawSeed } from '../ui/useAnswer';
import { SAMPLES } from './samples';
import { type ControlsProps, sourceAt, startPanel, varied, type View } from './view';

const MODIFIERS = ['outnumbered', 'rear', 'injured'];

/** The inputs that each mode leaves out, or sets itself. */
const HIDDEN: Partial<Record<string, string[]>> = {
  attack: ['roll'],
  sweep: ['roll', 'attacker', 'attack'],
  grid: ['roll', 'attacker', 'defender', 'attack', 'defence', 'armour', 'table'],
  roll: ['roll'],
};

const SWEEP = pageInput({
  name: 'sweep',
  kind: 'text',
  label: 'Attack dice to try',
  help: 'A range such as 2..6, or a list such as 2,4,6.',
  preset: '2..6',
});
const FACES = pageInput({
  name: 'faces',
  kind: 'text',
  label: 'Or type the dice that you rolled',
  help: 'The attack dice, then v, then the defence dice.',
  preset: '3,5,4 v 6,2',
});

function job(panel: Panel): Job {
  const { mode, options } = panel;
  const own: Partial<Record<string, Record<string, string>>> = {
    sweep: { attack: options.sweep?.trim() ? options.sweep : SWEEP.preset },
    roll: { roll: options.faces?.trim() ? options.faces : 'random' },
  };
  const source = varied(sourceAt(panel, 0), HIDDEN[mode] ?? [], own[mode]);
  const seed = Number(options.seed) >>> 0;
  return {
    task: 'run',
    sources: [source],
    options: {},
    ...(mode === 'roll' && { simulation: { trials: 0, seed } }),
  };
}

function Controls({ panel, set, answering }: ControlsProps) {
  const { mode, options } = panel;
  const setOption = (name: string) => (value: string) =>
    set({ options: { ...options, [name]: value } });
  const steps = answering.display?.roll ?? [];
  return (
    <SourceForm
      source={sourceAt(panel, 0)}
      index={0}
      answering={answering}
      hidden={HIDDEN[mode]}
      shown={mode === 'grid' ? ['roster', ...MODIFIERS] : undefined}
      onChange={(source) => set({ sources: [source] })}
    >
      {mode === 'sweep' && (
        <Field input={SWEEP} value={options.sweep ?? ''} onChange={setOption('sweep')} />
      )}
      {mode === 'roll' && (
        <>
          <button
            type="button"
            class="primary"
            onClick={() => set({ options: { ...options, faces: '', seed: String(drawSeed()) } })}
          >
            Roll the dice
          </button>
          {steps.length > 0 && (
            <div class="narrow-only" inert={isStale(answering)}>
              <Pairing steps={steps} />
            </div>
          )}
          <Field input={FACES} value={options.faces ?? ''} onChange={setOption('faces')} />
        </>
      )}
    </SourceForm>
  );
}

export const saga: View = {
  title: 'Dungeon Saga',
  tab: 'Saga',
  modes: { attack: 'Attack', sweep: 'Sweep', grid: 'Grid', roll: 'Roll' },
  start: startPanel([varied(SAMPLES.saga, [], { roster })], {
    mode: 'attack',
    options: { sweep: SWEEP.preset, seed: '1' },
  }),
  job,
  offer: (panel) => (panel.mode === 'attack' ? sourceAt(panel, 0) : undefined),
  Controls,
};
