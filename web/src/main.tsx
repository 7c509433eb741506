import { render } from 'preact';
import library from '../build/oddsmith.wasm?url';
import { Engine } from './engine/engine';
import { App } from './ui/App';

async function compile(): Promise<WebAssembly.Module> {
  // Not compileStreaming, which needs a media type that some static hosts do not send.
  return WebAssembly.compile(await (await fetch(library)).arrayBuffer());
}

try {
  // Charts measure their labels, so they need the font, though they can do without it.
  const font = document.fonts.load('1em "Inter Variable"').catch(() => []);
  const [module] = await Promise.all([compile(), font]);
  render(<App engine={new Engine(module)} />, document.body);
} catch (error) {
  const advice = 'Oddsmith could not start. Reload the page, or try a browser from 2023 or later.';
  render(
    <p class="notice" role="alert">
      {advice} ({String(error)})
    </p>,
    document.body,
  );
}

// Plain HTTP from another machine has no service workers; the page then works online only.
if ('serviceWorker' in navigator) void navigator.serviceWorker.register('offline.js');
