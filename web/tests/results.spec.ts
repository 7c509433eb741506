// How an answer is drawn and saved.
import type { Locator } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { program } from '../src/state/screen';
import { expect, linkTo, test } from './support';

test('results with gaps line up, and long outcomes keep their digits', async ({ odds }) => {
  await odds.program('output d{1, 4}\noutput d{2, 3, 9007199254740993, 9007199254740993}');
  await odds.choose('At least');
  await odds.expectRow('2', '50.00%', '100%');
  await odds.expectRow('4', '50.00%', '50.00%');
  await odds.expectRow('9007199254740993', '0%', '50.00%');
  await odds.choose('At most');
  await odds.expectRow('1', '50.00%', '0%');
  await odds.expectRow('4', '100%', '50.00%');
});

test('a gap in the outcomes is a gap in the bars', async ({ odds, page }) => {
  await odds.program('d{0, 3}');
  const ticks = page.locator('.picture .columns text');
  await expect(ticks).toHaveText(['0', '1', '2', '3']);
});

test('a long result is shortened on the page, and whole in CSV', async ({ odds, page }) => {
  await odds.program('1000d6');
  await expect(page.getByText('Outcomes are gathered into ranges')).toBeVisible();
  expect(
    String(await odds.saved('CSV'))
      .trim()
      .split('\n'),
  ).toHaveLength(5002);
});

test('an answer past the limits of the page says so', async ({ odds, page }) => {
  await odds.program('loop N over {1..300} { output N }');
  await expect(page.getByText('Only the start of this table is shown')).toBeVisible();
  expect(String(await odds.saved('CSV'))).toContain('\noutput 300,');
  await odds.program(`input A: 1\n${'output d6 + A\n'.repeat(21)}`);
  await odds.box('A').fill('1..2');
  await expect(page.getByText('Only the first 20 charts')).toBeVisible();
});

test('a hostile name stays text, on the page and in all that is saved', async ({ odds, page }) => {
  const name = '=<img src=x>|*&';
  const rows = [
    ['name', 'dice', 'armour'],
    [name, '3', '2'],
    ['Bell\u0007', '2', '2'],
  ];
  await odds.follow(
    linkTo({ kind: 'saga', values: { roster: 'Army' } }, { mode: 'grid' }, { Army: rows }),
  );
  await expect(page.getByRole('rowheader', { name })).toBeVisible();
  await expect(page.locator('main img')).toHaveCount(0);

  expect(String(await odds.saved('CSV'))).toContain(`,'${name},`);
  expect(await odds.copied('Copy Markdown')).toContain('| =&lt;img src=x&gt;\\|\\*&amp; |');
  const picture = await page.evaluate(
    (svg) => {
      const { documentElement: root } = new DOMParser().parseFromString(svg, 'image/svg+xml');
      return { text: root.textContent, strays: root.querySelectorAll('img, parsererror').length };
    },
    String(await odds.saved('SVG')),
  );
  expect(picture).toEqual({ text: expect.stringContaining(name), strays: 0 });
});

test('a long name leaves room for the figures', async ({ odds, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await odds.program(`output d2 named "${'W'.repeat(1000)}"\noutput d4`);
  await odds.expectRow('1', '50.00%', '25.00%');
  await page.getByRole('cell', { name: '50.00%' }).first().click();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test('a chart gives values on hover, and is saved', async ({ odds, page }) => {
  await page.locator('.picture .bar').last().hover();
  await expect(page.getByRole('tooltip')).toHaveText('Hits 3Chance: 15.35%');
  const png = await odds.saved('PNG');
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 1760]);
  expect(String(await odds.saved('SVG'))).toMatch(/Ranger v Skeleton[^]*armour 2[^]*pile of bones/);
  expect(await odds.copied('Copy Markdown')).toMatch(/armour 2[^]*\| +0 \| 27.62% \|/);
});

test('a line breaks at impossible outcomes', async ({ odds, page }) => {
  await odds.program('output (d20 >= 14) * (2d6 + 10)\nloop N over {1..4} { output Nd6 }');
  await expect(page.locator('.picture .line')).toHaveCount(5);
  // One mark for 0, and then one line through 12 to 22.
  await expect(page.locator('.picture .line').first()).toHaveAttribute(
    'd',
    /^M[^ML]+M[^ML]+(L[^ML]+){10}$/,
  );
});

test('what a simulation never saw is not called impossible', async ({ odds }) => {
  const rare = 'roll X: d1000000\noutput X = 1';
  await odds.follow(linkTo(program(rare), { simulation: { seed: 1, trials: 100 } }));
  await expect(odds.page.getByRole('cell', { name: '>96.30%' })).toBeVisible();
  await expect(odds.page.getByRole('cell', { name: /^(0|100)%$/ })).toHaveCount(0);
});

test('CSV has the headings of the view', async ({ odds }) => {
  await odds.program('d4');
  await odds.choose('At least');
  await odds.expectRow('2', '75.00%');
  expect(String(await odds.saved('CSV'))).toBe('Outcome,At least\n1,1\n2,0.75\n3,0.5\n4,0.25\n');
});

test('CSV saved during a simulation has the numbers on the screen', async ({ odds, page }) => {
  await odds.program('d2 + 1');
  await odds.expectRow('2', '50.00%');
  // A step lasts a moment, so the page itself waits for one, reads the screen and presses the button.
  const download = page.waitForEvent('download');
  const [shown, running] = await page.evaluate(async () => {
    await new Promise<void>((reached) => {
      new MutationObserver(() => {
        if (document.body.textContent.includes('Simulated: 300 trials')) reached();
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
      document.querySelector<HTMLElement>('.toolbar > button')?.click();
    });
    document.querySelector<HTMLElement>('[aria-label="Save as CSV"]')?.click();
    return [
      document.querySelector('.figures td')?.textContent,
      !!document.querySelector('progress'),
    ];
  });
  const chance = readFileSync(await (await download).path(), 'utf8')
    .split('\n')[1]
    ?.split(',')[1];
  expect(running).toBe(true);
  expect(Math.abs(Number(chance) * 100 - parseFloat(String(shown)))).toBeLessThan(0.00501);
});

test('a headline tells its figures apart', async ({ odds, page }) => {
  const labels = odds.answer.locator('dt');
  const long = 'Ancient wyrm of the western marches';
  await odds.program(`loop N over {3..4} { output Nd6 named "${long} (armour 2, attack [N])" }`);
  await expect(labels).toHaveText(['attack 3', 'attack 4']);
  await odds.program(`loop N over {1..11} { output Nd4 named "${long.replaceAll(' ', '_')}_[N]" }`);
  await expect(labels).toHaveText([1, 3, 5, 7, 9, 11].map((n) => new RegExp(`^….{0,10}_${n}$`)));
  await expect(page.locator('.picture .line')).toHaveCount(11);
  await expect(page.getByRole('img', { name: /^Chart/ })).toHaveCount(1);

  const values = { attacker: 'ranger', defender: 'skeleton', attack: '2..3' };
  await odds.follow(linkTo({ kind: 'saga', values }, { show: 'at-most' }));
  await expect(odds.answer).toContainText("Chance of at most 'no effect' by attack");
  await odds.expectFigures('81.02%', '55.94%');
});

test('what is saved of an analysis has the whole question', async ({ odds, page }) => {
  await odds.go('convert');
  await expect(odds.answer).toContainText('Distance');
  expect(String(await odds.saved('SVG'))).toContain('shields 3');
  await page
    .getByRole('region', { name: /side by side/i })
    .getByText('Copy Markdown')
    .click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain('shields 3');
  await odds.go('duel');
  await expect(odds.answer).toContainText('First wins');
  expect(String(await odds.saved('SVG'))).toMatch(/\(first\) against[^]*strike[^]*health: \d/);
  const rounds = page.getByRole('region', { name: 'Rounds fought' });
  expect(String(await odds.saved('SVG', rounds))).toMatch(/\(first\) against[^]*health: 3/);
});

test('a grid on a phone has its figures, key and names', async ({ odds, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const units = Array.from({ length: 14 }, (_, at) => [
    `Unit ${at}`,
    '3',
    '2',
    at ? 'skeleton' : 'hero',
  ]);
  const Army = [['name', 'dice', 'armour', 'table'], ...units];
  await odds.follow(
    linkTo({ kind: 'saga', values: { roster: 'Army' } }, { mode: 'grid' }, { Army }),
  );
  await odds.list('Figure in the grid').selectOption('the worst result');
  await expect(page.locator('.scale')).toContainText(/'wounded' or 'destroyed'0%\d+%/);
  const last = page.locator('.heat td').last();
  await last.scrollIntoViewIfNeeded();
  await expect(last).toHaveText(/^\d+\.\d\d%$/);
  await expect(page.locator('.heat').getByRole('rowheader', { name: 'Unit 13' })).toBeInViewport({
    ratio: 1,
  });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test('two symbols are a heat map, and a test is a percentage', async ({ odds, page }) => {
  await odds.program('output 2d{"hit", "hit", "crit", 0}');
  await odds.expectFigures('75.00%', '43.75%', '25.00%', '1.00', '0.50');
  await odds.expectRow('1', '25.00%', '25.00%', '0%', '50.00%');
  await expect(page.locator('.scale')).toContainText('Chance of both');
  await odds.program('output d20 >= 15');
  await odds.expectFigures('30.00%');
});

test("a phone has room for six figures, a long title and a roster's name", async ({
  odds,
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const hidden = (part: Locator) =>
    part.evaluate((each) =>
      [each.scrollWidth - each.clientWidth, each.scrollHeight - each.clientHeight].some(
        (pixels) => pixels > 2,
      ),
    );
  await odds.go('duel');
  await expect(odds.answer).toContainText('61.74%');
  await odds.choose('Sweep');
  await expect(odds.answer.locator('dd')).toHaveCount(6);
  expect(await hidden(odds.answer.locator('dl'))).toBe(false);
  await odds.go('battle');
  await expect(odds.answer).toContainText('3 Orc');
  expect(await hidden(odds.answer.locator('.status p'))).toBe(false);
  expect(await hidden(odds.box("Roster's name"))).toBe(false);
});

test('an empty program is not given an exact answer', async ({ odds }) => {
  await odds.program('');
  await expect(odds.answer).toHaveText('Nothing to work out yet');
});

test("an answer words a game's inputs as its form does", async ({ odds, page }) => {
  const rule = program(
    'input MY_SCORE: 1\ninput AC: 2\ninput TOP_UP: 3\noutput d6 + MY_SCORE + AC + TOP_UP',
  );
  await odds.follow(linkTo({ ...rule, values: { TOP_UP: '1..20' } }));
  await expect(odds.answer).toContainText('by top up');
  await expect(page.locator('.cards')).toContainText('my score 1, AC 2');
  await expect(page.locator('.cards')).not.toContainText('_');
});
