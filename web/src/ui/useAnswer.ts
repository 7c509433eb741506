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
  job: string;
  seed: number;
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
  /** Works the job out exactly, again. */
  restart: () => void;
  simulate: () => void;
}

export function drawSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}

export function useAnswer(engine: Engine, job: Job, lens: Lens): Answering {
  const [heard, setHeard] = useState<Heard>({ forms: [] });
  const [stoppedJob, setStoppedJob] = useState<string>();
  const [lastSimulation, setSimulation] = useState<Simulation>();

  const jobKey = JSON.stringify(job);
  const stopped = stoppedJob === jobKey;
  const simulation = lastSimulation?.job === jobKey ? lastSimulation : undefined;
  const asked = simulation
    ? { ...job, simulation: { trials: TRIALS[simulation.step] ?? 0, seed: simulation.seed } }
    : job;
  const question = { job: asked, lens };

  useLayoutEffect(() => {
    setStoppedJob(undefined);
    setSimulation(undefined);
  }, [jobKey]);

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
        setSimulation((was) => was && record(was, answer));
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

  const begin = (next?: Simulation) => {
    setStoppedJob(undefined);
    setSimulation(next);
  };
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
      else {
        setSimulation(undefined);
        setStoppedJob(jobKey);
      }
    },
    restart: () => begin(),
    simulate: () =>
      begin({ job: jobKey, seed: drawSeed(), step: 0, answered: -1, estimates: [], running: true }),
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
