// One screen at work: its form, and the answer to what that asks.
import { useState } from 'preact/hooks';
import { catalogue, type Description, type Rosters } from '../ask/library';
import { isSourceInput } from '../ask/question';
import { inWords } from '../ask/search';
import { capitalised } from '../words';
import { type Form, FormContext, useDescription, useForm } from '../forms/form';
import { ModeChoice, ModeFields, type Target, useTargets } from '../forms/Modes';
import { RuleForm } from '../forms/RuleForm';
import { Sources } from '../forms/Sources';
import {
  isForPlayers,
  program,
  rosterNames,
  type Screen,
  screenOf,
  USUAL_TRIALS,
} from '../state/screen';
import { useSession } from '../state/session';
import { AttackStrings } from '../ui/AttackStrings';
import { Details } from '../ui/Details';
import { Headline } from '../ui/Headline';
import { Segments } from '../ui/Segments';
import { drawSeed, useAnswer } from '../ui/useAnswer';
import { takesUnits } from './armies';
import { Fitted, Onward, SameArmies } from './Onward';
import { EXAMPLES, ProgramTools } from './ProgramTools';
import { RosterCard } from './RosterCard';
import { SaveForm } from './Saved';
import { resetForm, Sharing } from './SharedForm';
import { rosterIn, screenIn, startOf } from './starts';
import { Toolbar } from './Toolbar';
import { Warnings } from './Warnings';

function Head({ view, description }: { view: string; description: Description | undefined }) {
  const { store, go, replace } = useSession();
  const { screen } = useForm();
  const [saving, setSaving] = useState(false);
  const isTool = catalogue.analyses.some(({ name }) => name === view);
  const title = view === 'program' ? 'Program' : description?.title || 'Calculator';
  const reset = () =>
    replace(
      'Reset',
      view === 'form'
        ? resetForm(store, screen.rule)
        : [['screen', view, screenOf(startOf(screen.rule.kind))]],
    );
  return (
    <>
      {isTool && (
        <Segments
          label="Tool"
          choices={Object.fromEntries(
            catalogue.analyses.map(({ name }) => [name, capitalised(name)]),
          )}
          chosen={view}
          onChange={go}
        />
      )}
      <div class="card-head">
        <h2 tabIndex={-1}>{title}</h2>
        <span class="actions">
          {!isTool && view !== 'program' && (
            <button type="button" class="quiet" onClick={() => go('games')}>
              All games
            </button>
          )}
          <button
            type="button"
            class="quiet"
            aria-expanded={saving}
            onClick={() => setSaving(!saving)}
          >
            Save
          </button>
          <button type="button" class="quiet" onClick={reset}>
            Reset
          </button>
        </span>
      </div>
      {view === 'form' && <Sharing title={title} />}
      {saving && (
        <SaveForm
          placed={{ view, screen }}
          suggested={description?.title || 'My rule'}
          onDone={() => setSaving(false)}
        />
      )}
      {view !== 'program' && description?.summary && description.summary !== title && (
        <p class="remark summary">{description.summary}</p>
      )}
    </>
  );
}

/** What a game assumes, and what its fields mean, since a phone shows no tooltips. */
function About({ description: { remarks, inputs } }: { description: Description }) {
  const explained = inputs.filter(
    ({ help, kind }) => help && kind !== 'shorthand' && kind !== 'sheet',
  );
  if (!remarks && explained.length === 0) return null;
  return (
    <details class="about">
      <summary>About this form</summary>
      {remarks && <p>{remarks}</p>}
      {explained.map(({ label, help }) => (
        <p>
          <b>{label}.</b> {help}
        </p>
      ))}
    </details>
  );
}

function Controls({ view, targets }: { view: string; targets: Target[] }) {
  const { replace } = useSession();
  const { screen, set, answering, rosters } = useForm();
  const { rule } = screen;
  const description = useDescription(rule, rosters);
  const inputs = description?.inputs ?? [];
  // A game that is written in C has an example of the same title, which spells its rule out.
  const spelledOut = EXAMPLES.find(({ title }) => title === description?.title)?.text;
  const text = view === 'program' ? '' : description?.program || spelledOut;
  const edit = () => {
    const next = description?.program
      ? { ...screen, rule: { ...rule, kind: 'program', text } }
      : screenOf(program(text ?? ''));
    replace('“Edit this rule”', [['screen', 'program', next]], 'program');
  };

  // Below a program, so that the editor stays put as inputs come and go.
  const modes = <ModeChoice inputs={inputs} targets={targets} />;
  const isOfArmies = inputs.some(takesUnits);
  const sources = inputs
    .filter(isSourceInput)
    .map((input) => <Sources key={input.name} input={input} />);
  return (
    <form
      class="card controls scrolls"
      aria-label={view === 'program' ? 'Program' : description?.title}
      onSubmit={(event) => event.preventDefault()}
    >
      <Head view={view} description={description} />
      {view === 'program' && <ProgramTools />}
      {view !== 'program' && modes}
      <RuleForm
        rule={rule}
        place={[]}
        formOnly={view === 'form'}
        onChange={(edited, label) => set({ rule: edited }, label)}
      >
        {view === 'program' && modes}
        <ModeFields targets={targets} />
        {isOfArmies && sources}
        <AttackStrings answering={answering} />
      </RuleForm>
      {!isOfArmies && sources}
      {description && view !== 'program' && <About description={description} />}
      {isOfArmies && <SameArmies />}
      {sources.length === 0 && (
        <Onward inputs={inputs} asForm={view === 'form'}>
          {text && (
            <button type="button" class="quiet" onClick={edit}>
              Edit this rule
            </button>
          )}
        </Onward>
      )}
    </form>
  );
}

export function Workspace({ view }: { view: string }) {
  const { store, replace } = useSession();
  const screen = screenIn(store, view);
  const rosters: Rosters = (name) => rosterIn(store, name);
  const look = (part: Partial<Screen>) =>
    store.change(['screen', view, { ...screenIn(store, view), ...part }]);
  const heard = useAnswer(screen, rosters, (trials) =>
    look({ simulation: screen.simulation && { ...screen.simulation, trials } }),
  );
  const targets = useTargets(screen.rule, rosters);
  const { layout, condition } = heard;
  const searched = targets.find(({ key }) => key === heard.searched)?.label;
  const answering =
    layout?.answer && condition
      ? { ...heard, layout: { ...layout, answer: inWords(layout.answer, condition, searched) } }
      : heard;
  const form: Form = {
    screen,
    answering,
    rosters,
    // A new question gets an exact answer.
    set: (part, label) => {
      if (label) replace(label, [['screen', view, { ...screen, ...part, simulation: undefined }]]);
      else look({ ...part, simulation: undefined });
    },
    simulate: () => look({ simulation: { seed: drawSeed(), trials: USUAL_TRIALS } }),
  };
  // Players come for the answer, and a designer for the roster as well.
  const folded = isForPlayers({ view, screen });
  const rosterCards = rosterNames(screen.rule).map(
    (name, index) => rosters(name) && <RosterCard key={index} name={name} folded={folded} />,
  );

  return (
    <FormContext.Provider value={form}>
      <main class={view === 'program' ? 'workspace wide' : 'workspace'}>
        <Headline answering={answering} measure={screen.measure} />
        <Warnings />
        <Controls view={view} targets={targets} />
        <div class="details">
          {!folded && rosterCards}
          <Fitted />
          {screen.mode !== 'roll' && <Toolbar look={look} />}
          <Details
            answering={answering}
            measure={screen.measure}
            onMeasure={(measure) => look({ measure })}
          />
          {folded && rosterCards}
        </div>
      </main>
    </FormContext.Provider>
  );
}
