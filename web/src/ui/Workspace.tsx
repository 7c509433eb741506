// One view at work: its controls, and the answer to what they ask.
import type { Engine } from '../engine/engine';
import type { Save, Source } from '../engine/job';
import type { Panel, ViewName } from '../state';
import type { View } from '../views/view';
import { Headline } from './Headline';
import { Details } from './Details';
import { Segments } from './Segments';
import { useAnswer } from './useAnswer';

interface Props {
  engine: Engine;
  view: View;
  panel: Panel;
  change: (change: (panel: Panel) => Panel) => void;
  send: (to: ViewName, source: Source) => void;
}

const TOOLS = { compare: 'Compare it', duel: 'Duel it', fit: 'Simplify it' };

export function Workspace({ engine, view, panel, change, send }: Props) {
  const { show, measure, seed } = panel;
  const answering = useAnswer(engine, view.job(panel), { show, measure }, seed);
  const look = (part: Partial<Panel>) => change((now) => ({ ...now, ...part }));
  // A new question gets an exact answer.
  const set = (part: Partial<Panel>) => look({ ...part, seed: undefined });
  const source = view.offer?.(panel);

  const write = (save: Save) =>
    new Promise<string>((resolve, reject) => {
      engine.ask(
        { ...answering.question, save },
        {
          answer: ({ text, problem }) =>
            text === undefined ? reject(new Error(problem?.message)) : resolve(text),
        },
      );
    });

  return (
    <main class={view.wide ? 'wide' : undefined}>
      <Headline answering={answering} />
      <form
        class="card controls scrolls"
        aria-label={view.title}
        onSubmit={(event) => event.preventDefault()}
      >
        <div class="card-head">
          <h2>{view.title}</h2>
          <button
            type="button"
            class="quiet"
            onClick={() => set({ ...view.start, mode: panel.mode })}
          >
            Reset
          </button>
        </div>
        {view.modes && (
          <Segments
            label="Question"
            choices={view.modes}
            chosen={panel.mode}
            onChange={(mode) => set({ mode })}
          />
        )}
        <view.Controls panel={panel} set={set} answering={answering} />
        {source && (
          <div class="onward">
            {(['compare', 'duel', 'fit'] as const).map((to) => (
              <button key={to} type="button" class="quiet" onClick={() => send(to, source)}>
                {TOOLS[to]}
              </button>
            ))}
          </div>
        )}
      </form>
      <Details answering={answering} look={look} write={write} />
    </main>
  );
}
