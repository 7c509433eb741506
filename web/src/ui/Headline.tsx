// The answer at a glance. On a phone it stays in sight while the controls scroll under it.
import { capitalised } from '../words';
import { shownSections } from './sections';
import { type Answering, isStale } from './useAnswer';

function Status({ answering, title }: { answering: Answering; title: string }) {
  const { layout, facts, problem, progress, stopped, simulation, stop, restart } = answering;
  if (stopped) {
    return (
      <>
        <p>Stopped</p>
        <button onClick={restart}>Run again</button>
      </>
    );
  }
  if (progress !== undefined || simulation?.running) {
    return (
      <>
        <progress
          aria-label="Progress"
          key={(progress ?? -1) < 0}
          {...((progress ?? -1) >= 0 && { value: progress })}
        />
        <button onClick={stop}>Stop</button>
      </>
    );
  }
  if (problem) return <p class="wrong">{capitalised(problem.message)}</p>;
  if (!layout) return null;
  if (layout.sections.length === 0) return <p>Nothing to work out yet</p>;
  return (
    <>
      <p title={title}>{title}</p>
      <span class="badge">
        {facts?.roll.length ? 'One roll' : layout.method ? 'Simulated' : 'Exact'}
      </span>
    </>
  );
}

export function Headline({ answering, measure }: { answering: Answering; measure: string }) {
  const { layout } = answering;
  const shown = layout ? shownSections(layout, measure) : [];
  const headline = shown.find(({ section }) => section.headline)?.section.headline;
  const title = [headline?.title, layout?.title].find(Boolean) ?? '';
  return (
    <section class="card headline" aria-label="Answer">
      {layout?.answer && (
        <p class="verdict wide-only" inert={isStale(answering)}>
          {layout.answer}
        </p>
      )}
      <div class="status">
        <Status answering={answering} title={title} />
      </div>
      <dl class="tiles" aria-live="polite" inert={isStale(answering)} tabIndex={0}>
        {headline?.tiles.map(({ label, figure, colour }) => (
          <div style={colour && { '--key': colour }}>
            <dt title={label}>{label}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
