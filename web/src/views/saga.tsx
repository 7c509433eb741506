// Dungeon Saga: one attack, a sweep of its dice, a roster's grid, and one roll.
import roster from '../../../examples/roster.csv?raw';
import type { Job, Source, Values } from '../engine/job';
import type { Panel } from '../state';
import { Field, pageInput } from '../ui/Field';
import { Pairing } from '../ui/Pairing';
import { SourceForm } from '../ui/SourceForm';
import { drawSeed, isStale } from '../ui/useAnswer';
import { SAMPLES } from './samples';
import { type ControlsProps, inForce, sourceAt, startPanel, varied, type View } from './view';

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
  preset: 'random',
});

/** What the form holds, as the mode asks it. */
function sourceOf(panel: Panel): Source {
  const { mode, options } = panel;
  const typed = sourceAt(panel, 0);
  const given = (...names: string[]) => names.some((name) => typed.values[name]?.trim());
  const own: Partial<Record<string, Values>> = {
    sweep: { attack: inForce(SWEEP, options) },
    roll: { roll: inForce(FACES, options) },
    // The library then asks for units, and not for fields that this mode hides.
    grid: given('roster') ? {} : { roster: 'name,dice,armour' },
  };
  // A roster with no names would give its matchups, where one attack by its numbers is meant.
  const nameless =
    mode === 'sweep'
      ? !given('defender')
      : mode !== 'grid' && !given('attacker', 'defender') && given('attack', 'defence', 'armour');
  return varied(typed, [...(HIDDEN[mode] ?? []), ...(nameless ? ['roster'] : [])], own[mode]);
}

function job(panel: Panel): Job {
  const seed = Number(panel.options.seed) >>> 0;
  return {
    task: 'run',
    sources: [sourceOf(panel)],
    options: {},
    ...(panel.mode === 'roll' && { simulation: { trials: 0, seed } }),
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
        <Field
          input={SWEEP}
          value={options.sweep ?? ''}
          invalid={answering.problem?.input === 'attack'}
          onChange={setOption('sweep')}
        />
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
          <Field
            input={FACES}
            value={options.faces ?? ''}
            inForce="such as 3,5,4 v 6,2"
            invalid={answering.problem?.input === 'roll'}
            onChange={setOption('faces')}
          />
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
  offer: (panel) => (panel.mode === 'attack' ? sourceOf(panel) : undefined),
  Controls,
};
