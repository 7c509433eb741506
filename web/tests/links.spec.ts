import { expect, fragment, test } from './support';

const PANEL = {
  mode: '',
  show: 'at-least',
  measure: '',
  options: {},
  sources: [{ kind: 'program', text: 'input N: 1\noutput Nd6', values: { N: '2' } }],
};
const STATE = { view: 'program', panels: { program: PANEL } };

test('a copied link and a reload keep everything', async ({ odds, page, browser }) => {
  await odds.box('Attack dice').fill('5');
  await odds.program('output 2d6 named "Würfel 🎲"');
  await odds.choose('At most');
  await odds.expectRow('7', '58.33%');
  const link = await odds.copied('Copy link');

  const friend = await browser.newPage();
  await friend.goto(link);
  await page.reload();
  for (const each of [friend, page]) {
    await expect(each.getByRole('region', { name: 'Würfel 🎲' })).toContainText('58.33%');
    await each.getByRole('button', { name: 'Saga' }).click();
    await expect(each.getByRole('region', { name: 'Answer' })).toContainText('59.43%');
  }
  await friend.close();
});

test('a link of version 1 opens, even at the end of a sentence', async ({ odds, page }) => {
  await page.goto(`${odds.address}${fragment(STATE)}).`);
  await odds.expectRow('11', '8.33%');
});

const good = fragment(STATE);
const DAMAGED = {
  'cut short': good.slice(0, -3),
  'with a wrong letter': good.slice(0, 40) + (good[40] === 'A' ? 'B' : 'A') + good.slice(41),
  'of plain words': '#hello',
  'of the wrong shape': fragment({
    view: 'program',
    panels: { program: { ...PANEL, sources: [7] } },
  }),
  'with too few sources': fragment({ view: 'duel', panels: { duel: PANEL } }),
};

for (const [how, damaged] of Object.entries(DAMAGED)) {
  test(`a link ${how} gives a message and a working page`, async ({ odds, page }) => {
    await page.goto(odds.address + damaged);
    await expect(page.getByRole('alert')).toContainText('damaged');
    await page.reload();
    await expect(page.getByRole('alert')).toContainText('damaged');
    await odds.box('Attack dice').fill('4');
    await expect(odds.answer).toContainText('37.99%');
    await expect(page.getByRole('alert')).toBeHidden();
  });
}

test('a link from a later version says so', async ({ odds, page }) => {
  await page.goto(odds.address + good.replace('#1', '#2'));
  await expect(page.getByRole('alert')).toContainText('newer');
});
