// A billion Dungeon Saga attacks on the page, beside the command on one thread.
import { execFileSync } from 'node:child_process';
import { expect, test } from './support';

const COMMAND = new URL('../../build/oddsmith', import.meta.url).pathname;
const QUESTION = ['saga', 'ranger', 'skeleton', '--simulate', '1e9', '--threads', '1'];

async function seconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

test('a billion attacks', async ({ odds, page }) => {
  await odds.press('Simulate');
  const closing = page.getByRole('region', { name: /as trials grow/ });
  await expect(closing).toContainText('Simulated: 10,000,000 trials');
  const onPage = await seconds(async () => {
    await odds.press('A billion trials');
    await closing.getByText('Simulated: 1,000,000,000 trials').waitFor();
  });
  const byCommand = await seconds(() => execFileSync(COMMAND, QUESTION));
  const ratio = (onPage / byCommand).toFixed(1);
  console.log(`page ${onPage.toFixed(2)} s, command ${byCommand.toFixed(2)} s: ${ratio}x`);
});
