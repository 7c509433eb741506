// Keeps the answer to a job up to date, and simulates it on request.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Display, Estimate } from '../display/display';
import type { Engine } from '../engine/engine';
import type { Answer, Input, Job, Lens, Problem, Question, SourceKind } from '../engine/job';

/** Work that ends sooner than this shows no progress, so that typing does not flicker. */
const SLOW_MS = 250;
/** A simulation runs again with more trials, no faster than the eye can follow. */
const STEP_MS = 200;
export const MOST_TRIALS = 1e7;
const TRIALS = [100, 300, 1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6, 3e6, MOST_TRIALS];

export interface Form {
  kind: SourceKind;
  inputs: Input[];
}

interface Heard {
  /** The last good ones, which stay up while a mistake is being typed. */
  display?: Display;
  forms: (Form | undefined)[];
  problem?: Problem;
  /** Set while slow work runs: the share done, or negative if that is unknown. */
  progress?: number;
}

interface Simulation {
  /** The job and the seed. */
  key: string;
  /** The place in TRIALS of the run being asked for, and of the last one answered. */
  step: number;
  answered: number;
  estimates: Estimate[];
  running: boolean;
}

export interface Answering extends Heard {
  question: Question;
  stopped: boolean;
  simulation?: Simulation;
  stop: () => void;
  restart: () => void;
}

/** Whether the answer on the page is to something other than what is now typed. */
export function isStale({ problem, progress, stopped, simulation }: Answering): boolean {
  return (
    problem !== undefined || stopped || (progress !== undefined && !simulation?.estimates.length)
  );
}

export function drawSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}

/** With a seed, the job is simulated. */
export function useAnswer(engine: Engine, job: Job, lens: Lens, seed?: number): Answering {
  const [heard, setHeard] = useState<Heard>({ forms: [] });
  const [stoppedKey, setStoppedKey] = useState<string>();
  const [begun, setSimulation] = useState<Simulation>();

  const key = JSON.stringify([job, seed]);
  const stopped = stoppedKey === key;
  const fresh: Simulation = { key, step: 0, answered: -1, estimates: [], running: true };
  const simulation = seed === undefined ? undefined : begun?.key === key ? begun : fresh;
  const trials = simulation && TRIALS[simulation.step];
  const question = {
    job: trials ? { ...job, simulation: { trials, seed: seed ?? 0 } } : job,
    lens,
  };

  useLayoutEffect(() => {
    setStoppedKey(undefined);
    setSimulation(undefined);
  }, [key]);

  useLayoutEffect(() => {
    if (stopped) return undefined;
    const slow = setTimeout(
      () => setHeard((was) => ({ ...was, progress: was.progress ?? -1 })),
      SLOW_MS,
    );
    const began = performance.now();
    const withdraw = engine.ask(question, {
      forms: (found) =>
        setHeard((was) => ({
          ...was,
          forms: job.sources.map(({ kind }, index) =>
            found[index] ? { kind, inputs: found[index] } : was.forms[index],
          ),
        })),
      progress: (progress) => {
        if (performance.now() - began > SLOW_MS)
          setHeard((was) => ({ ...was, progress, problem: undefined }));
      },
      answer: (answer) => {
        clearTimeout(slow);
        setHeard((was) => ({
          forms: was.forms,
          display: answer.display ?? was.display,
          problem: answer.problem,
        }));
        if (simulation) setSimulation((was) => record(was?.key === key ? was : simulation, answer));
      },
    });
    return () => {
      clearTimeout(slow);
      withdraw();
    };
  }, [JSON.stringify(question), stopped]);

  useLayoutEffect(() => {
    if (!simulation?.running || simulation.answered < simulation.step) return undefined;
    const next = setTimeout(
      () => setSimulation({ ...simulation, step: simulation.step + 1 }),
      STEP_MS,
    );
    return () => clearTimeout(next);
  }, [simulation]);

  return {
    ...heard,
    progress: stopped ? undefined : heard.progress,
    question,
    stopped,
    simulation,
    stop: () => {
      // A stopped simulation goes back to the last run that ended.
      if (simulation?.running && simulation.answered >= 0)
        setSimulation({ ...simulation, step: simulation.answered, running: false });
      else setStoppedKey(key);
    },
    restart: () => setStoppedKey(undefined),
  };
}

function record(simulation: Simulation, { display }: Answer): Simulation {
  const { step, answered, estimates } = simulation;
  if (answered === step) return simulation;
  const running = display !== undefined && step + 1 < TRIALS.length;
  return {
    ...simulation,
    answered: step,
    running,
    estimates: [...estimates, ...(display?.estimate ? [display.estimate] : [])],
  };
}
