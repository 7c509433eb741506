// Any rule, written as a dice program.
import { OpenButton } from '../ui/OpenButton';
import { SourceForm } from '../ui/SourceForm';
import { type ControlsProps, program, sourceAt, startPanel, type View } from './view';

const files = import.meta.glob<string>('../../../examples/*.dice', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** Each example opens with its title, as a comment. */
const EXAMPLES = Object.values(files).map((text) => ({ title: text.split('\\')[1]?.trim(), text }));

const FIRST = `\\ A volley: hit, then armour saves \\
input SHOTS: 6 from 1 to 20
input SAVE: 5 from 2 to 7

roll HITS: SHOTSd(d6 >= 4)
output HITSd(d6 < SAVE) named "Wounds"
  bands {0: "unhurt", 1: "hurt", 3: "slain"}
`;

function Controls({ panel, set, answering }: ControlsProps) {
  const source = sourceAt(panel, 0);
  const load = (text: string) => set({ sources: [program(text)] });
  const chosen = EXAMPLES.findIndex(({ text }) => text === source.text);
  return (
    <>
      <div class="row">
        <select
          aria-label="Examples"
          value={chosen}
          onChange={(event) => load(EXAMPLES[Number(event.currentTarget.value)]?.text ?? '')}
        >
          <option value={-1} disabled>
            Examples…
          </option>
          {EXAMPLES.map(({ title }, index) => (
            <option value={index}>{title}</option>
          ))}
        </select>
        <OpenButton label="Open a file" accept=".dice,.txt" onOpen={load} />
      </div>
      <SourceForm
        source={source}
        index={0}
        answering={answering}
        onChange={(edited) => set({ sources: [edited] })}
      />
      <p class="remark">
        AnyDice programs run as they are. Ctrl-Space lists the built-in functions.
      </p>
    </>
  );
}

export const programView: View = {
  title: 'Program',
  tab: 'Program',
  wide: true,
  start: startPanel([program(FIRST)]),
  job: (panel) => ({ task: 'run', sources: [sourceAt(panel, 0)], options: {} }),
  offer: (panel) => sourceAt(panel, 0),
  Controls,
};
