// The page's dealings with the library: its engines, its list of models, and their tables of inputs.
import { type Description as Described, Engine, type Source } from 'oddsmith';
import { isRosterInput, mapValues, only, type Rows, type Rule } from '../state/screen';
import { capitalised } from '../words';

/** Each has a worker of its own, started when first needed, so that a long answer delays no form. */
export const engines = { answers: new Engine(), forms: new Engine(), hints: new Engine() };

export type Rosters = (name: string) => Rows | undefined;

/** A row of a model's table of inputs. */
export interface Input {
  name: string;
  kind: string;
  label: string;
  help: string;
  default: string;
  least: string;
  most: string;
  /** Not empty if the command takes it as a bare word. */
  position: string;
  choices: string[];
  /** It waits under "More options". */
  rare: boolean;
  /** A roster need have no column for it. */
  optional: boolean;
  /** For a unit's name, its stats and its own roster: the name of the unit's input. */
  group: string;
  /** Another input that gives this one a value, as a pasted weapon does its mounts. */
  from: string;
}

export interface Description {
  title: string;
  summary: string;
  /** More about it, such as what it assumes. */
  remarks: string;
  /** The text of a rule that is written as a program. */
  program: string;
  inputs: Input[];
}

export interface Listed extends Description {
  name: string;
}

export const catalogue = { games: [] as Listed[], analyses: [] as Listed[] };

function descriptionOf({ title, summary, remarks, program, inputs }: Described): Description {
  const units = inputs.filter(({ kind }) => kind === 'unit').map(({ name }) => name);
  const rows = inputs.map((input): Input => {
    const group = units.find((unit) => unit === (input.kind === 'unit' ? input.name : input.group));
    return {
      ...input,
      label: input.label || input.name,
      choices: input.choices.split('\n').filter(Boolean),
      rare: input.rare !== '',
      optional: input.optional !== '',
      group: group ?? '',
      from: group ? '' : input.group,
    };
  });
  return { title, summary, remarks, program, inputs: rows };
}

/** "My score" for MY_SCORE, where the program is out of sight. A name such as AC stays as it is. */
export function plainLabel({ name, label }: Input): string {
  const isBare = label === name && /^[A-Z_]{3,}$/.test(name);
  return isBare ? capitalised(name.toLowerCase().replaceAll('_', ' ')) : label;
}

export async function loadCatalogue(): Promise<void> {
  const names = await engines.forms.models();
  const models = names.map(async (name) => ({
    name,
    ...(await engines.forms.describe({ model: name })),
  }));
  for (const model of await Promise.all(models)) {
    const shelf = model.kind === 'analysis' ? catalogue.analyses : catalogue.games;
    shelf.push({ name: model.name, ...descriptionOf(model) });
  }
}

export function listed(name: string): Listed | undefined {
  return [...catalogue.games, ...catalogue.analyses].find((model) => model.name === name);
}

/** The text of a rule that is a program, be it the user's or a game's; else ''. */
export function programOf({ kind, text }: Rule): string {
  return kind === 'program' ? (text ?? '') : (listed(kind)?.program ?? '');
}

export function titleOf(kind: string): string {
  if (kind === 'program') return 'Dice or program';
  return kind === 'table' ? 'Table of chances' : (listed(kind)?.title ?? kind);
}

export function sourceOf(rule: Rule, rosters: Rosters): Exclude<Source, string> {
  const { kind, text = '', values, sources = {}, sheets, output } = rule;
  const held = mapValues(sources, (rules, name) => {
    const each = rules.map((source) => sourceOf(source, rosters));
    return listed(kind)?.inputs.find((input) => input.name === name)?.kind === 'source'
      ? each[0]
      : each;
  });
  // Rosters come first, since the names of units are looked up in them.
  const inputs = {
    ...held,
    ...mapValues(only(values, isRosterInput), (name) => rosters(name)),
    ...only(values, (name) => !isRosterInput(name)),
  };
  const model =
    kind === 'program' ? { program: text } : kind === 'table' ? { table: text } : { model: kind };
  return { ...model, inputs, output, attachments: sheets };
}

/** All of a rule that its table of inputs depends on. */
function bare({ kind, text, values }: Rule, rosters: Rosters): Source {
  return sourceOf({ kind, text, values: only(values, isRosterInput) }, rosters);
}

export function descriptionKey(rule: Rule, rosters: Rosters): string {
  return JSON.stringify(bare(rule, rosters));
}

const MOST_REMEMBERED = 40;
const descriptions = new Map<string, Promise<Description | undefined>>();

/** Undefined for a program that does not compile; running it will say why. */
export function describe(rule: Rule, rosters: Rosters): Promise<Description | undefined> {
  const key = descriptionKey(rule, rosters);
  const description =
    descriptions.get(key) ??
    engines.forms.describe(bare(rule, rosters)).then(descriptionOf, () => undefined);
  descriptions.delete(key);
  descriptions.set(key, description);
  for (const old of [...descriptions.keys()].slice(0, -MOST_REMEMBERED)) descriptions.delete(old);
  return description;
}

/** The cells of CSV, of a Markdown table, or of what was copied from a spreadsheet. */
export function cellsOf(text: string): Promise<Rows> {
  return engines.forms.cells(text);
}
