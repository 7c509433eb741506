import { useState } from 'preact/hooks';

const MAX_MEBIBYTES = 2;

interface Props {
  label: string;
  accept: string;
  /** Throws an Error that says what to do, if the file will not do. */
  onOpen: (file: File) => Promise<void>;
}

export async function textOf(file: File): Promise<string> {
  const text = await file.text();
  // Decoding puts U+FFFD for each byte that is not UTF-8, and UTF-16 is full of NULs.
  if (text.includes('\uFFFD') || text.includes('\0')) {
    throw new Error(
      `${file.name} is not UTF-8 text. Save it as UTF-8 (in Excel, “CSV UTF-8”), or paste it here.`,
    );
  }
  return text.replace(/\r\n?/g, '\n');
}

/** A file's name, less its extension. */
export function stemOf(file: File): string {
  return file.name.replace(/\.\w+$/, '').trim() || 'Untitled';
}

export function download(name: string, text: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function OpenButton({ label, accept, onOpen }: Props) {
  const [failure, setFailure] = useState('');
  const open = async (input: HTMLInputElement) => {
    const [file] = input.files ?? [];
    try {
      if (file && file.size > MAX_MEBIBYTES * 2 ** 20) {
        throw new Error(
          `${file.name} is over the page's limit of ${MAX_MEBIBYTES} MiB. Use the oddsmith command for it.`,
        );
      }
      if (file?.size === 0) throw new Error(`${file.name} is empty.`);
      if (file) await onOpen(file);
      setFailure('');
    } catch (error) {
      setFailure((error as Error).message);
    }
    // So that the same file, once edited, can be opened again.
    input.value = '';
  };
  return (
    <>
      <label class="button open">
        <input type="file" accept={accept} onChange={(event) => void open(event.currentTarget)} />
        {label}
      </label>
      {failure && (
        <p class="notice" role="alert">
          {failure}
        </p>
      )}
    </>
  );
}
