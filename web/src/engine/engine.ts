// The page's end of the worker: one question at a time, and the newest wins.
import type { Answer, Forms, Problem, Question, Reply } from './job';
// Inline, so that a worker can be replaced with no network, even after the site has changed.
import EngineWorker from './worker?worker&inline';

/** How long unwanted work may run on. Most of it ends sooner than a new worker would start. */
const PATIENCE_MS = 100;

export interface Listener {
  forms?: (forms: Forms) => void;
  progress?: (done: number) => void;
  answer: (answer: Answer) => void;
}

interface Errand {
  question: Question;
  listener?: Listener;
}

/** A worker's stack is far smaller than the command's, and a page cannot ask for more. */
function breakdown(cause: string): Problem {
  return /call stack|recursion/i.test(cause)
    ? {
        message: 'the calls go deeper than this browser allows',
        hint: 'check that they can end; the oddsmith command can go deeper',
      }
    : {
        message: `this browser could not finish the job (${cause})`,
        hint: 'try a smaller one, or the oddsmith command',
      };
}

export class Engine {
  private worker: Worker;
  private running?: Errand;
  private waiting: Errand[] = [];

  constructor(private readonly module: WebAssembly.Module) {
    this.worker = this.spawn();
  }

  /** Returns a function that withdraws the question, after which the listener hears nothing. */
  ask(question: Question, listener: Listener): () => void {
    const errand: Errand = { question, listener };
    this.waiting.push(errand);
    this.advance();
    return () => {
      errand.listener = undefined;
      this.waiting = this.waiting.filter((other) => other !== errand);
      setTimeout(() => {
        if (this.running === errand) this.replaceWorker();
      }, PATIENCE_MS);
    };
  }

  private advance(): void {
    if (this.running) return;
    this.running = this.waiting.shift();
    if (this.running) this.worker.postMessage(this.running.question);
  }

  private hear(reply: Reply): void {
    const listener = this.running?.listener;
    if ('forms' in reply) listener?.forms?.(reply.forms);
    else if ('progress' in reply) listener?.progress?.(reply.progress);
    else {
      this.running = undefined;
      listener?.answer(reply.answer);
      this.advance();
    }
  }

  // A busy worker reads no messages, and static hosts allow no shared memory: end it to stop it.
  private replaceWorker(): void {
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = this.spawn();
    this.running = undefined;
    this.advance();
  }

  private spawn(): Worker {
    const worker = new EngineWorker();
    worker.postMessage(this.module);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      this.hear(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      const listener = this.running?.listener;
      if (!this.running) return;
      this.replaceWorker();
      listener?.answer({ problem: breakdown(event.message) });
    };
    return worker;
  }
}
