// Above a program: the examples, a file, and sharing it as a form.
import { useForm } from '../forms/form';
import { program, screenOf } from '../state/screen';
import { useSession } from '../state/session';
import { OpenButton, textOf } from '../ui/OpenButton';
import { wholeOf } from './links';

const files = import.meta.glob<string>('../../../examples/*.dice', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** Each example opens with its title, as a comment. */
export const EXAMPLES = Object.values(files).map((text) => ({
  title: text.split('\\')[1]?.trim(),
  text,
}));

export function ProgramTools() {
  const { store, replace } = useSession();
  const { screen, set } = useForm();
  const chosen = EXAMPLES.findIndex(({ text }) => text === screen.rule.text);
  // An example that was only looked at is no work, and should not push work out of the undo list.
  const isWork = chosen < 0 || Object.keys(screen.rule.values).length > 0;
  const load = (text: string, label: string) =>
    set({ rule: program(text), mode: 'odds', options: {} }, isWork ? label : undefined);
  const share = () => {
    const shared = screenOf(screen.rule);
    const given = wholeOf(store, { view: 'form', screen: shared });
    replace(
      '“Share as a form”',
      [
        ['screen', 'form', shared],
        ['given', 'form', given],
      ],
      'form',
    );
  };
  return (
    <div class="row">
      <select
        aria-label="Examples"
        value={chosen}
        onChange={(event) =>
          load(EXAMPLES[Number(event.currentTarget.value)]?.text ?? '', 'Picked an example')
        }
      >
        <option value={-1} disabled>
          Examples…
        </option>
        {EXAMPLES.map(({ title }, index) => (
          <option value={index}>{title}</option>
        ))}
      </select>
      <OpenButton
        label="Open a file"
        accept=".dice,.txt"
        onOpen={async (file) => load(await textOf(file), 'Opened a file')}
      />
      <button
        type="button"
        title="Players get the inputs and the odds, without the program"
        onClick={share}
      >
        Share as a form
      </button>
    </div>
  );
}
