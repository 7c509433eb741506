// What is wrong, where, and what to try.
import { capitalised } from '../display/words';
import type { Problem } from '../engine/job';
import type { Form } from './useAnswer';

/** The library's advice names the command's options. The page has fields and buttons for them. */
export function inPageWords(text: string, forms: (Form | undefined)[]): string {
  const inputs = forms.flatMap((form) => form?.inputs ?? []);
  return text
    .replace(/, as in 'saga [^']*'/, '')
    .replace(/--(time-limit|memory-limit|fractions)\b/g, '$& in the oddsmith command')
    .replace(/--simulate\b/g, '“Simulate”')
    .replace(/--([a-z-]+)/g, (option, name: string) => {
      const input = inputs.find((each) => each.name === name);
      return input ? `“${input.label}”` : option;
    });
}

export function Complaint({
  problem: { message, hint, place },
  forms,
}: {
  problem: Problem;
  forms: (Form | undefined)[];
}) {
  return (
    <div class="notice complaint" role="alert">
      <strong>
        {place && `Line ${place.line}: `}
        {(place ? String : capitalised)(inPageWords(message, forms))}
      </strong>
      {place && (
        <pre>
          {place.before}
          <mark>{place.fault || ' '}</mark>
          {place.after}
        </pre>
      )}
      {hint && <p>{capitalised(inPageWords(hint, forms))}</p>}
    </div>
  );
}
