// The page's figures, at full precision, against the command's.
import type { Report } from '../src/engine/report';
import { type Calculator, command, expect, test } from './support';

const BATTERY = 'Lances (Acr/Dx2) [FF] Range 4-8-12 : 4 - 3 - 2 - 1 - 1';
const PROGRAM = 'output [highest 3 of 12d10] + [explode d6]';

const CASES: [string[], (odds: Calculator) => Promise<void>][] = [
  [['saga', 'ranger', 'skeleton', '--attack', '30'], (odds) => odds.box('Attack dice').fill('30')],
  [
    ['nova', BATTERY, '--shields', '5+'],
    async (odds) => {
      await odds.go('Starmada');
      await odds.box('Battery').fill(BATTERY);
      await odds.box("Target's shields").fill('5+');
    },
  ],
  [
    ['admiralty', '--mounts', '2', '--acc', '4', '--imp', '2', '--dmg', '2', '--shields', '3'],
    (odds) => odds.go('Starmada', 'Admiralty'),
  ],
  [['run', '-e', PROGRAM], (odds) => odds.program(PROGRAM)],
];

async function expectSame(odds: Calculator, report: unknown): Promise<void> {
  const outcomes = (report as Report).results[0]?.outcomes ?? [];
  expect(outcomes.length).toBeGreaterThan(1);
  await expect(async () => {
    const [, ...rows] = String(await odds.saved('CSV'))
      .trim()
      .split('\n');
    expect(rows.map((row) => row.split(',').slice(0, 2).map(Number))).toEqual(
      outcomes.map(({ value, p }) => [value, expect.closeTo(p, 13)]),
    );
  }).toPass();
}

for (const [words, ask] of CASES) {
  test(`the same chances as oddsmith ${words[0] ?? ''}`, async ({ odds }) => {
    await ask(odds);
    await expectSame(odds, command(...words));
  });
}

test('the same simulated counts from the same seed', async ({ odds, page }) => {
  await odds.press('Simulate');
  const method = await page.getByText('Simulated: 10,000,000 trials').textContent();
  const seed = /seed (\d+)/.exec(method ?? '')?.[1] ?? '';
  await expectSame(
    odds,
    command('saga', 'ranger', 'skeleton', '--simulate', '1e7', '--seed', seed),
  );
});
