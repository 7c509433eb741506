// What holds in every view: stopping, working offline, saving, and small screens.
import { readFileSync } from 'node:fs';
import { expect, linkTo, test } from './support';

const VIEWS = ['Saga', 'Starmada', 'Program', 'Compare', 'Duel', 'Fit'];

/** It is simulated, since no time limit then ends it behind the test's back. */
const RUNAWAY = linkTo('program', {
  seed: 1,
  sources: [
    {
      kind: 'program',
      text: `X: d6 ${'loop N over {1..9999} { '.repeat(3)} Y: N * 3 + X ${'} '.repeat(3)} output Y`,
      values: {},
    },
  ],
});

test('a runaway program shows progress, and is stopped or overtaken', async ({ odds, page }) => {
  const replacement = () => page.waitForEvent('worker');
  await page.goto(odds.address + RUNAWAY);
  await expect(page.getByRole('progressbar')).toBeVisible();
  await Promise.all([replacement(), odds.press('Stop')]);
  await expect(odds.answer).toContainText('Stopped');
  await expect(page.getByRole('progressbar')).toBeHidden();
  await odds.press('Run again');
  await expect(page.getByRole('progressbar')).toBeVisible();
  await Promise.all([replacement(), odds.program('2d6')]);
  await odds.expectRow('7', '16.67%');
});

test('it works offline after the first visit', async ({ odds, page, context }) => {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  odds.closeHost();
  await context.setOffline(true);
  await page.reload();
  await odds.expectFigures('55.94%', '28.70%', '15.35%', '1.32');
  await page.goto(odds.address + RUNAWAY);
  await odds.press('Stop');
  await odds.program('3d6');
  await odds.expectRow('10', '12.50%');
});

test('a new release replaces the stored one', async ({ odds, page }) => {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const release = (file: string, from: RegExp, to: string) =>
    odds.replaced.set(file, readFileSync(`dist/${file}`, 'utf8').replace(from, to));
  release('index.html', /lang="en"/, 'lang="en-GB"');
  release('offline.js', /[0-9a-f]{64}/, 'next');
  await page.evaluate(async () => {
    const change = new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));
    await (await navigator.serviceWorker.ready).update();
    await change;
  });
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('lang', 'en-GB');
  expect(await page.evaluate(() => caches.keys())).toEqual([expect.stringMatching(/next$/)]);
});

test('a hostile name stays text, on the page and in all that is saved', async ({ odds, page }) => {
  const name = '=<img src=x>|*&';
  const roster = `name,dice,armour\n${name},3,2\nBell\u0007,2,2`;
  const sources = [{ kind: 'saga' as const, text: '', values: { roster } }];
  await page.goto(odds.address + linkTo('saga', { mode: 'grid', sources }));
  await expect(page.getByRole('rowheader', { name })).toBeVisible();
  await page.getByRole('img', { name: /^Chart/ }).hover();
  await expect(page.locator('[aria-label=tip]')).toContainText('Mean hits');
  await expect(page.locator('main img')).toHaveCount(0);

  expect(String(await odds.saved('CSV'))).toContain(`\n'${name},`);
  expect(await odds.copied('Copy Markdown')).toContain('| =\\<img src=x\\>\\|\\*\\& |');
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
  await page
    .getByRole('img', { name: /^Chart/ })
    .locator('[aria-label=rect] > *')
    .last()
    .hover();
  await expect(page.locator('[aria-label=tip]')).toContainText('Exactly 3: 15.35%');
  const png = await odds.saved('PNG');
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 1536]);
  expect(String(await odds.saved('SVG'))).toMatch(/Ranger v Skeleton[^]*pile of bones/);
  expect(await odds.copied('Copy Markdown')).toContain(
    '| Hits | Exactly |\n| ---: | ---: |\n| 0 | 27.62% |',
  );
});

test('every view fits a phone, opens on an answer and labels its controls', async ({
  odds,
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 640 });
  for (const view of VIEWS) {
    await odds.go(view);
    await expect(odds.answer.locator('dd').first(), view).toBeInViewport();
    for (const more of await page.getByText('More options').all()) await more.click();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(360);
    const unnamed = /- (button|textbox|combobox|checkbox|radio|slider)\b(?! ")/;
    expect(await page.locator('body').ariaSnapshot(), view).not.toMatch(unnamed);
  }
});

test('the keyboard alone is enough', async ({ odds, page }) => {
  const tabTo = async (role: 'textbox' | 'button' | 'radio', name: string) => {
    const control = page.getByRole(role, { name, exact: true });
    while (await control.evaluate((element) => !element.matches(':focus')))
      await page.keyboard.press('Tab');
  };
  await expect(odds.answer).toContainText('15.35%');
  await tabTo('textbox', 'Attack dice');
  await page.keyboard.press('ArrowUp');
  await expect(odds.answer).toContainText('37.99%');
  await tabTo('button', 'Program');
  await page.keyboard.press('Enter');
  await tabTo('textbox', 'Dice program');
  await page.keyboard.press('Control+A');
  await page.keyboard.type('2d6');
  await tabTo('radio', 'Exactly');
  await page.keyboard.press('ArrowRight');
  await odds.expectRow('7', '58.33%');
});

test('the theme follows the device until one is chosen', async ({ odds, page }) => {
  const root = page.locator('html');
  await expect(root).toHaveCSS('color-scheme', 'light');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(root).toHaveCSS('color-scheme', 'dark');
  await odds.press('Dark theme');
  await page.reload();
  await expect(root).toHaveCSS('color-scheme', 'light');
});
