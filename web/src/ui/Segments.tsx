// One choice of a few, as radio buttons that look like a switch.
import { useId } from 'preact/hooks';

interface Props<Key extends string> {
  label: string;
  choices: Record<Key, string>;
  chosen: Key;
  onChange: (key: Key) => void;
}

export function Segments<Key extends string>({ label, choices, chosen, onChange }: Props<Key>) {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {(Object.keys(choices) as Key[]).map((key) => (
        <label key={key}>
          <input type="radio" name={name} checked={key === chosen} onChange={() => onChange(key)} />
          {choices[key]}
        </label>
      ))}
    </div>
  );
}
