import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

const FEEDBACK_MS = 1500;

export function CopyButton({
  text,
  children,
}: {
  text: () => Promise<string>;
  children: ComponentChildren;
}) {
  const [feedback, setFeedback] = useState('');
  const copy = async () => {
    try {
      // Safari allows only a write that begins during the click, so the text follows as a promise.
      const blob = text().then((made) => new Blob([made], { type: 'text/plain' }));
      await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
      setFeedback('Copied');
    } catch {
      setFeedback('Could not copy');
    }
    setTimeout(setFeedback, FEEDBACK_MS, '');
  };
  return (
    <button class="quiet" aria-live="polite" onClick={() => void copy()}>
      {feedback || children}
    </button>
  );
}
