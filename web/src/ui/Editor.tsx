// A CodeMirror editor for a dice program, which underlines the place of an error.
import { autocompletion } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Problem } from '../engine/job';
import { dice } from './language';

interface Props {
  label: string;
  text: string;
  problem: Problem | undefined;
  onChange: (text: string) => void;
}

function underline(doc: Text, problem: Problem | undefined): Diagnostic[] {
  if (!problem?.place || problem.place.line > doc.lines) return [];
  const { place, message } = problem;
  const line = doc.line(place.line);
  // The library counts characters, and the editor UTF-16 units.
  const from =
    line.from +
    Array.from(line.text)
      .slice(0, place.column - 1)
      .join('').length;
  return [{ from, to: Math.min(from + place.fault.length, line.to), severity: 'error', message }];
}

export function Editor({ label, text, problem, onChange }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>();
  const changed = useRef(onChange);
  changed.current = onChange;

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: text,
      extensions: [
        dice,
        lineNumbers(),
        history(),
        bracketMatching(),
        // Only on Ctrl-Space, so that Enter after a word always starts a new line.
        autocompletion({ activateOnTyping: false, icons: false }),
        placeholder('3d6'),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': label }),
      ],
      dispatchTransactions: (transactions) => {
        view.update(transactions);
        const typed = transactions.some((each) => each.docChanged && !each.isUserEvent('load'));
        if (typed) changed.current(view.state.doc.toString());
      },
    });
    editor.current = view;
    return () => view.destroy();
  }, [label]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.toString() === text) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      userEvent: 'load',
    });
  }, [text]);

  useLayoutEffect(() => {
    const view = editor.current;
    view?.dispatch(setDiagnostics(view.state, underline(view.state.doc, problem)));
  }, [problem]);

  return <div class="editor" ref={parent} />;
}
