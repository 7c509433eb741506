import { useState } from 'preact/hooks';

const MAX_MEBIBYTES = 2;

interface Props {
  label: string;
  accept: string;
  onOpen: (text: string) => void;
}

/** The file's text, or an Error that says what to do. */
async function read(file: File): Promise<string> {
  if (file.size > MAX_MEBIBYTES * 2 ** 20) {
    throw new Error(
      `${file.name} is over the page's limit of ${MAX_MEBIBYTES} MiB. Use the oddsmith command for it.`,
    );
  }
  const text = await file.text();
  // Decoding puts U+FFFD for each byte that is not UTF-8, and UTF-16 is full of NULs.
  if (text.includes('\uFFFD') || text.includes('\0')) {
    throw new Error(
      `${file.name} is not UTF-8 text. Save it as UTF-8 (in Excel, “CSV UTF-8”), or paste it here.`,
    );
  }
  return text.replace(/\r\n?/g, '\n');
}

export function OpenButton({ label, accept, onOpen }: Props) {
  const [failure, setFailure] = useState('');
  const open = async (input: HTMLInputElement) => {
    try {
      if (input.files?.[0]) onOpen(await read(input.files[0]));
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
