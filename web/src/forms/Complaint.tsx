// What is wrong, where, and a button for each way forward.
import type { Fix } from 'oddsmith';
import type { Problem } from '../ask/problem';
import { capitalised } from '../words';

interface Props {
  problem: Problem;
  /** What a fix's button does, or undefined if the page cannot do it. */
  actionOf: (fix: Fix) => (() => void) | undefined;
}

export function Complaint({ problem: { message, hint, place, fixes }, actionOf }: Props) {
  const offers = fixes.map((fix) => ({
    ...fix,
    // A label that leads up to its value is not whole without it.
    sample: fix.label.endsWith('such as') ? fix.value : fix.replacement.trim(),
    act: actionOf(fix),
  }));
  return (
    <div class="notice complaint" role="alert">
      <strong>{place ? `Line ${place.line}: ${message}` : capitalised(message)}</strong>
      {place && (
        <pre>
          {place.before}
          <mark>{place.fault || ' '}</mark>
          {place.after}
        </pre>
      )}
      {hint && <p>{capitalised(hint)}</p>}
      {offers.map(
        ({ label, sample, act }) =>
          act && (
            <button type="button" class="fix" onClick={act}>
              {capitalised(label)} {sample && <code>{sample}</code>}
            </button>
          ),
      )}
      {offers.some(({ option }) => option.endsWith('-limit')) && (
        <p>The oddsmith command can go past this limit.</p>
      )}
    </div>
  );
}
