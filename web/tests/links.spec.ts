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
  await expect(page).toHaveURL(link);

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

// Links like this one are in people's hands: it must open, unchanged, in every later release.
const VERSION_1 =
  '#1.eJylVEtu4zAMvYpAoDu5gJ2mHegAnV0v0GTBWkwiRB9DotIEgQ_Qc_ViAznJOJ0mi2ZWlh4eyfdIynvYGHoHBV0My' +
  '4gOJHToySZQe0i4xPJ1QRMoiMFakJBWoQTQFlu2O5DgCFOOhQESQscm-EP4O1EHCib39w8gYYEtpXKVU_kgNuJRNiUbk' +
  'QYFNfQSUshx4LzuYW18wQcJEpi2fMi_QZtpSI_M2K4pgoLPD4seJGhakNcDlNZkiUNBY0g8YB4dSW1akhhdyHHmh0A5k' +
  'Q30_bwoYIwO9bnrNvgNRf6B8ctOfNhcc_KGzBR3oOB39kko8fr8PBdKTEQlGlGJGvpe_k2E2pmIlndXsrmQPZdGl_Zi2' +
  '4KC0n7juiOm3fJ4SitDVg9DOTbgtAaj_9E4cmUJE__U-bhaR7nGd5nFixL1zIfMw0U_fjHxMig8aGqD67AUu6DpxmF8k' +
  '6Sb8_Ln7WZ8szQSa9lM72a-kU_Tu68h89MyP_USdCZ7m2BYmJi4WhFaXp3mRG3wesTqghmXLaOnkMsAd5SuPKELXqv6m' +
  'ttv5H-YZR4LwzdaS0YPv4BfhYPbqrzFY401UVc5Qv-_XuZ93_8B8wCKEQ';

test('a link of version 1 opens, even at the end of a sentence', async ({ odds, page }) => {
  await page.goto(`${odds.address}${VERSION_1}).`);
  await odds.expectRow('11', '8.33%');
  await odds.go('Saga');
  await expect(odds.answer).toContainText('Élan v Skeleton');
  await odds.expectFigures('2', 'Pile of bones');
  await odds.choose('Sweep');
  await odds.expectFigures('15.35%', '37.99%');
  await odds.go('Starmada');
  await odds.expectFigures('1.00', '1.00', '27.29%');
  await odds.choose('Nova');
  await odds.expectFigures('1.00', '29.63%', '0 to 3');
  await odds.go('Compare');
  await expect(page.getByText('10,000,000 trials, seed 7.')).toBeVisible();
  await expect(odds.answer).toContainText(/1\.50.*1\.75/);
  // The first wins in round one half the time, and in round two both fall or the second wins.
  await odds.go('Duel');
  await odds.expectFigures('50.00%', '25.00%', '25.00%', '1.50');
  await odds.go('Fit');
  await expect(odds.answer).toContainText(/1d8\s*0%/);
});

test('a link keeps a simulation, until the question changes', async ({ odds, page }) => {
  await odds.press('Simulate');
  const outcome = await page.getByText('Simulated: 10,000,000 trials').textContent();
  await expect(page).toHaveURL(await odds.copied('Copy link'));
  await page.reload();
  await expect(page.getByText(outcome ?? 'none')).toBeVisible();
  await odds.box('Attack dice').fill('4');
  await expect(odds.answer).toContainText(/Exact.*37\.99%/);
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
  'with too many sources': fragment({
    view: 'compare',
    panels: { compare: { ...PANEL, sources: Array(7).fill(PANEL.sources[0]) } },
  }),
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

test('a link that unpacks to too much is refused', async ({ odds, page }) => {
  await page.goto(odds.address + fragment({ ...STATE, padding: ' '.repeat(2 ** 24) }));
  await expect(page.getByRole('alert')).toContainText('limit of 16 MiB');
});

test('a link from a later version says so', async ({ odds, page }) => {
  await page.goto(odds.address + good.replace('#1', '#2'));
  await expect(page.getByRole('alert')).toContainText('newer');
});
