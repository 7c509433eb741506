// A link's fragment is "#1." and then the state as JSON, compressed by zlib, in URL-safe Base64.
// zlib's checksum is what tells a damaged link from a different one.
import { isState, type State } from './state';

const VERSION = 1;
const RETRY_MS = 1000;
/** A short link can unpack to more than a tab can hold. */
const MAX_MEBIBYTES = 16;

export const DAMAGED = 'This link is damaged or cut short. Ask for it again, or start afresh here.';
const TOO_NEW = 'This link comes from a newer Oddsmith. Reload the page while online to update it.';

const TOO_BIG = `This link holds more than the page's limit of ${MAX_MEBIBYTES} MiB.`;

export async function writeFragment(state: State): Promise<string> {
  const packed = new Blob([JSON.stringify(state)])
    .stream()
    .pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `#${VERSION}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** The state in a fragment, or a message that says why there is none. */
export async function readFragment(fragment: string): Promise<State | string> {
  // What follows the Base64 is the punctuation of the sentence that the link was posted in.
  const [, version, base64 = ''] = /^#(\d+)\.([\w-]+)/.exec(fragment) ?? [];
  if (Number(version) !== VERSION) return Number(version) > VERSION ? TOO_NEW : DAMAGED;
  try {
    const binary = atob(base64.replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
    const reader = unpacked.getReader();
    const chunks: BlobPart[] = [];
    for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
      size += next.value.length;
      if (size > MAX_MEBIBYTES * 2 ** 20) return TOO_BIG;
      chunks.push(next.value);
    }
    const state: unknown = JSON.parse(await new Blob(chunks).text());
    return isState(state) ? state : DAMAGED;
  } catch {
    return DAMAGED;
  }
}

/** Puts the state in the address bar. Returns a function that gives up on it. */
export function keepInAddress(state: State): () => void {
  let wanted = true;
  const write = (fragment: string) => {
    if (!wanted || location.hash === fragment) return;
    // Browsers refuse rapid changes of address: Safari throws, and Chrome ignores them.
    try {
      history.replaceState(null, '', fragment);
    } catch {
      // Tried again below.
    }
    if (location.hash !== fragment) setTimeout(write, RETRY_MS, fragment);
  };
  void writeFragment(state).then(write);
  return () => {
    wanted = false;
  };
}
