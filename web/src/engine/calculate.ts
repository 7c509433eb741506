// One job, from the user's text to the report's tree.
import { type Core, encode, type Pointer, type Status } from './core';
import {
  type Forms,
  type Input,
  INPUT_PARTS,
  type Job,
  type Problem,
  Refusal,
  type Show,
  SHOWS,
  type Source,
  type Values,
} from './job';
import type { Report } from './report';
import { splitRows } from './rows';
import { readTree } from './tree';

/** In the order of odds_error_part. */
const ERROR_PARTS = ['message', 'hint', 'source', 'before', 'fault', 'after'] as const;
const OUT_OF_MEMORY = { message: 'the browser ran out of memory' };

/** Owns all that it makes in the library until it is released. Refusals are thrown. */
export class Calculation {
  private readonly c;
  private readonly releases: (() => void)[] = [];
  private report: Pointer = 0;

  constructor(
    private readonly core: Core,
    private readonly ctx: Pointer,
  ) {
    this.c = core.c;
  }

  release(): void {
    for (const release of this.releases.splice(0).reverse()) release();
  }

  /** Calls `onForms` before any long work. */
  run(job: Job, onForms: (forms: Forms) => void): void {
    const { trials, seed } = job.simulation ?? { trials: 0, seed: 0 };
    this.c.odds_ctx_set_simulation(this.ctx, BigInt(trials), BigInt(seed));
    const models = this.models(job.sources, onForms);
    this.report = this.handle((out) => this.start(job, models, out), this.c.odds_report_free);
  }

  read(show: Show): Report {
    return readTree(this.core, (visit) => {
      this.check(this.c.odds_report_walk(this.ctx, this.report, SHOWS.indexOf(show), visit, 0));
    }) as Report;
  }

  /** Reads every source even after one is refused, so that each has its form. */
  private models(sources: Source[], onForms: (forms: Forms) => void): Pointer[] {
    const models: Pointer[] = [];
    const problems: Problem[] = [];
    sources.forEach((source, index) => {
      try {
        models[index] = this.model(source);
        this.fill(models[index], source);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problems.push({ ...error.problem, source: index });
      }
    });
    onForms(sources.map((_, index) => (models[index] ? this.inputs(models[index]) : undefined)));
    if (problems[0]) throw new Refusal(problems[0]);
    return models;
  }

  private start({ task, options }: Job, models: Pointer[], out: Pointer): Status {
    const { c, ctx } = this;
    const [first = 0, second = 0] = models;
    switch (task) {
      case 'run':
        return c.odds_run(ctx, first, out);
      case 'convert':
        return c.odds_convert(ctx, first, out);
      case 'compare':
        return c.odds_compare(ctx, this.array(models), models.length, out);
      case 'duel': {
        const health = this.text(healthOf(options));
        return c.odds_duel(ctx, first, second, health, options.simultaneous === 'yes', out);
      }
      case 'fit': {
        const sides = options.sides ? this.text(options.sides) : 0;
        const maxDice = Number(options['max-dice'] ?? 0);
        return c.odds_fit(ctx, first, sides, maxDice, options['keep-mean'] === 'yes', out);
      }
    }
  }

  private model({ kind, text }: Source): Pointer {
    const { c, ctx } = this;
    return this.handle((out) => {
      if (kind === 'table') return c.odds_model_table(ctx, this.sheet('Table', text), out);
      if (kind !== 'program') return c.odds_model_game(ctx, this.text(kind), out);
      const bytes = encode(text);
      return c.odds_model_program(
        ctx,
        this.text(programName(text)),
        this.block(bytes),
        bytes.length - 1,
        out,
      );
    }, c.odds_model_free);
  }

  private fill(model: Pointer, { values }: Source): void {
    const { c, ctx } = this;
    for (const input of this.inputs(model)) {
      const value = values[input.name] ?? '';
      if (value.trim() === '') continue;
      const name = this.text(input.name);
      try {
        this.check(
          input.kind === 'sheet'
            ? c.odds_model_set_sheet(ctx, model, name, this.sheet(input.name, value))
            : c.odds_model_set(ctx, model, name, this.text(value)),
        );
      } catch (error) {
        if (error instanceof Refusal) error.problem.input = input.name;
        throw error;
      }
    }
  }

  private inputs(model: Pointer): Input[] {
    const inputs: Input[] = [];
    for (let index = 0; this.c.odds_model_input(model, index, 0) !== 0; index++) {
      const parts = INPUT_PARTS.map((name, part) => [
        name,
        this.core.read(this.c.odds_model_input(model, index, part)),
      ]);
      inputs.push(Object.fromEntries(parts) as Input);
    }
    return inputs;
  }

  private sheet(name: string, text: string): Pointer {
    const { c, ctx } = this;
    const sheet = this.handle(
      (out) => c.odds_sheet_new(ctx, this.text(name), out),
      c.odds_sheet_free,
    );
    for (const { line, cells } of splitRows(text)) {
      const texts = this.array(cells.map((cell) => this.text(cell)));
      this.check(c.odds_sheet_add_row(ctx, sheet, line, texts, cells.length));
    }
    return sheet;
  }

  private handle(make: (out: Pointer) => Status, free: (handle: Pointer) => void): Pointer {
    const out = this.array([0]);
    this.check(make(out));
    return this.own(this.core.readPointer(out), free);
  }

  private text(text: string): Pointer {
    return this.block(encode(text));
  }

  private array(pointers: Pointer[]): Pointer {
    return this.block(new Uint8Array(Uint32Array.from(pointers).buffer));
  }

  private block(bytes: Uint8Array): Pointer {
    const block = this.core.copy(bytes);
    if (block === 0) throw new Refusal(OUT_OF_MEMORY);
    return this.own(block, this.c.free);
  }

  private own(pointer: Pointer, free: (pointer: Pointer) => void): Pointer {
    this.releases.push(() => {
      free(pointer);
    });
    return pointer;
  }

  private check(status: Status): void {
    if (status === 0) return;
    const { c, ctx } = this;
    const part = (name: (typeof ERROR_PARTS)[number]) =>
      this.core.read(c.odds_error_text(ctx, ERROR_PARTS.indexOf(name)));
    const problem: Problem = { message: part('message'), hint: part('hint') };
    const line = c.odds_error_line(ctx);
    if (line > 0) {
      const column = c.odds_error_column(ctx);
      problem.place = {
        line,
        column,
        before: part('before'),
        fault: part('fault'),
        after: part('after'),
      };
    }
    throw new Refusal(problem);
  }
}

/** The library takes both sides' health as one text, with a comma between them. */
function healthOf(options: Values): string {
  const sides = ['first-health', 'second-health'].map((input) => {
    const health = options[input] ?? '';
    if (!health.includes(',')) return health;
    throw new Refusal({ message: 'health is a number, or a range such as 3..6', input });
  });
  return sides.join(',');
}

/** What reports call a program: the title in its opening comment, or else its first line. */
function programName(text: string): string {
  return (/^\s*\\?\s*([^\\\n]{1,80})/u.exec(text)?.[1] ?? 'Program').trim();
}
