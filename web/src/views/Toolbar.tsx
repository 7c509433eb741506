// Which chances to show, and whether to simulate them.
import { useForm } from '../forms/form';
import { MOST_TRIALS, type Screen, type Show, USUAL_TRIALS } from '../state/screen';
import { Segments } from '../ui/Segments';

const SHOW_TITLES: Record<Show, string> = {
  exactly: 'Exactly',
  'at-least': 'At least',
  'at-most': 'At most',
  summary: 'Summary',
};

export function Toolbar({ look }: { look: (part: Partial<Screen>) => void }) {
  const { screen, answering, simulate } = useForm();
  const { simulation } = screen;
  const more =
    simulation &&
    answering.layout?.method &&
    !answering.simulation?.running &&
    simulation.trials < MOST_TRIALS;
  const goal = more && simulation.trials < USUAL_TRIALS ? USUAL_TRIALS : MOST_TRIALS;
  return (
    <div class="toolbar">
      {answering.facts?.outputs.length !== 0 && (
        <Segments
          label="Chances to show"
          choices={SHOW_TITLES}
          chosen={screen.show}
          onChange={(show) => look({ show })}
        />
      )}
      {more && (
        <button onClick={() => look({ simulation: { ...simulation, trials: goal } })}>
          {goal === MOST_TRIALS ? 'A billion trials' : 'More trials'}
        </button>
      )}
      {/* One button, so that the focus stays on it. */}
      <button onClick={simulation ? () => look({ simulation: undefined }) : simulate}>
        {simulation ? 'Back to exact' : 'Simulate'}
      </button>
    </div>
  );
}
