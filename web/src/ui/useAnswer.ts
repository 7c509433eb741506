// Keeps the answer to a screen up to date. A simulation is asked for again with ever more trials.
import type { Estimate, Layout, Source } from 'oddsmith';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Facts, factsOf } from '../ask/facts';
import { engines, type Rosters, sourceOf } from '../ask/library';
import { type Problem, problemOf } from '../ask/problem';
import { askedRule, conditionOf } from '../ask/question';
import { MOST_TRIALS, rosterNames, type Screen, type Show } from '../state/screen';
import type { SavedFormat } from './Saving';

/** Work that ends sooner than this shows no progress, so that typing does not flicker. */
const SLOW_MS = 250;
/** A simulation's estimate changes no faster than the eye can follow. */
const STEP_MS = 200;
/** 100, 300, 1000 and so on. */
const STEPS = Array.from({ length: Math.log10(MOST_TRIALS) - 1 }, (_, power) =>
  [100, 300].map((trials) => trials * 10 ** power),
).flat();

/** All that decides a report, and how it is shown. */
interface Asked {
  source: Source;
  view: Show;
  trials: number;
  seed: number;
}

interface Heard {
  /** The question that the rest answers. */
  key?: string;
  /** The last good ones, which stay up while a mistake is being typed. */
  asked?: Asked;
  layout?: Layout;
  facts?: Facts;
  /** For a search: what it looked for, and the key of the input that it tried. */
  condition?: string;
  searched?: string;
  /** One for each step of a simulation so far. */
  estimates: Estimate[];
  problem?: Problem;
  /** Set while slow work runs: the share done, or negative if that is unknown. */
  progress?: number;
}

export interface Answering extends Heard {
  stopped: boolean;
  simulation?: { running: boolean; estimates: Estimate[]; mostTrials: number };
  stop: () => void;
  restart: () => void;
  /** A section of the answer that is on the page, however long, as text. */
  write: (section: number, format: SavedFormat) => Promise<string>;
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

/** The numbers of trials to ask for in turn, after those `done`. An exact answer has one: 0. */
function stepsOf(wanted: number, done: number): number[] {
  return [...STEPS.filter((trials) => trials > done && trials < wanted), wanted];
}

/** `endAt` is told the trials at which the user stopped a simulation. */
export function useAnswer(
  screen: Screen,
  rosters: Rosters,
  endAt: (trials: number) => void,
): Answering {
  const { rule, mode, options, show: view, simulation } = screen;
  const seed = simulation?.seed ?? Number(mode === 'roll' && options.seed) >>> 0;
  const wanted = simulation?.trials ?? 0;
  const key = JSON.stringify([rule, mode, options, rosterNames(rule).map(rosters), seed, !wanted]);

  const [heard, setHeard] = useState<Heard>({ estimates: [] });
  const [stoppedKey, setStoppedKey] = useState<string>();
  const stopped = stoppedKey === key;
  const answered = heard.key === key && !heard.problem ? heard.asked : undefined;
  const done = answered?.trials ?? 0;

  useLayoutEffect(() => setStoppedKey(undefined), [key]);

  useLayoutEffect(() => {
    const looksRight = answered?.view === view;
    if (stopped || (looksRight && done === wanted)) {
      setHeard((was) => ({ ...was, progress: undefined }));
      return undefined;
    }
    const controller = new AbortController();
    const { signal } = controller;
    const hear = (change: (was: Heard) => Heard) => signal.aborted || setHeard(change);

    const ask = async (asked: Asked) => {
      const began = performance.now();
      const onProgress = (progress: number) => {
        if (performance.now() - began > SLOW_MS)
          hear((was) => ({ ...was, progress, problem: undefined }));
      };
      const slow = setTimeout(
        () => hear((was) => ({ ...was, progress: was.progress ?? -1 })),
        SLOW_MS,
      );
      try {
        const { source, trials } = asked;
        const how = { view, trials, seed, signal, onProgress };
        const shown = await engines.answers.layout(source, how);
        const report = await engines.answers.run(source, { trials, seed, signal, outcomes: false });
        const facts = factsOf(report);
        hear((was) => {
          const earlier = was.key === key ? was.estimates : [];
          const fewer = earlier.filter((each) => each.trials < (shown.estimate?.trials ?? 0));
          const estimates = shown.estimate ? [...fewer, shown.estimate] : [];
          const search = { condition: conditionOf(screen), searched: options.input };
          return { key, asked, layout: shown, facts, estimates, ...search };
        });
      } finally {
        clearTimeout(slow);
      }
    };

    const answer = async () => {
      const asked = await askedRule(screen, rosters);
      const source = { ...sourceOf(asked, rosters), find: conditionOf(screen) };
      try {
        for (const trials of stepsOf(wanted, looksRight ? done : done - 1)) {
          signal.throwIfAborted();
          await ask({ source, view, trials, seed });
          if (trials < wanted) await new Promise((wake) => setTimeout(wake, STEP_MS));
        }
      } catch (error) {
        const problem = await problemOf(error, asked, rosters, signal);
        hear((was) => ({ ...was, key, estimates: [], progress: undefined, problem }));
      }
    };
    void answer();
    return () => controller.abort();
  }, [key, view, wanted, stopped]);

  const failed = heard.key === key && heard.problem !== undefined;
  const running = done < wanted && !stopped && !failed;
  return {
    ...heard,
    stopped,
    simulation: simulation && {
      running,
      estimates: heard.key === key ? heard.estimates : [],
      mostTrials: wanted,
    },
    // A stopped simulation stays at the last estimate that it gave.
    stop: () => (done > 0 ? endAt(done) : setStoppedKey(key)),
    restart: () => setStoppedKey(undefined),
    write: (section, format) => {
      if (!heard.asked) return Promise.reject(new Error('there is no answer yet'));
      const { source, ...how } = heard.asked;
      return (running ? engines.hints : engines.answers).write(source, format, { ...how, section });
    },
  };
}
