// Links: what they hold, and that old and damaged ones open as well as they can.
import type { Page } from '@playwright/test';
import { randomBytes } from 'node:crypto';
import { program, screenOf } from '../src/state/screen';
import { expect, FIRST_ANSWER, fragment, linkTo, test, unpacked } from './support';

test('a copied link and a reload give the same answer', async ({ odds, page, browser }) => {
  await odds.program('output 2d6 named "Würfel 🎲"');
  await odds.choose('At most');
  await odds.expectRow('7', '58.33%');
  const link = await odds.copied('Copy link');
  await expect(page).toHaveURL(link);

  const friend = await browser.newPage();
  await friend.goto(link);
  await page.reload();
  for (const each of [friend, page])
    await expect(each.getByRole('region', { name: 'Würfel 🎲' })).toContainText('58.33%');
  await friend.close();
});

test('a link holds only what is in sight', async ({ odds, page }) => {
  await odds.box('Attack dice').fill('17');
  await odds.list('Roster').selectOption('New roster…');
  await odds.box('Row 2, name').fill('Secret weapon');
  await odds.list('Roster').selectOption('None');
  await odds.choose('Roll');
  await odds.box('Or type the dice that you rolled').fill('3,5,4 v 6,2');
  await odds.choose('Odds');
  expect(unpacked(await odds.copied('Copy link'))).not.toMatch(/Secret|3,5,4/);

  await odds.program('input KEPT: 1\noutput KEPT\ninput GONE: 2');
  await odds.box('KEPT').fill('5');
  await odds.box('GONE').fill('7');
  await odds.box('Dice program').press('ControlOrMeta+End');
  await page.keyboard.press('Shift+Home');
  await page.keyboard.press('Delete');
  await expect(odds.box('GONE')).toBeHidden();
  const link = await odds.copied('Copy link');
  expect(unpacked(link)).toContain('"values":{"KEPT":"5"}');
  expect(unpacked(link)).not.toMatch(/GONE|Ranger|17/);
  await expect(page).toHaveURL(link);
});

test("a link's roster does not replace one of the same name", async ({ odds }) => {
  const withScout = (dice: string) =>
    linkTo(
      { kind: 'saga', values: { roster: 'Army', attacker: 'Scout', defender: 'Skeleton' } },
      {},
      {
        Army: [
          ['name', 'dice', 'armour'],
          ['Scout', dice, '2'],
        ],
      },
    );
  await odds.follow(withScout('4'));
  await expect(odds.answer).toContainText('37.99%');
  await odds.follow(withScout('5'));
  await expect(odds.answer).toContainText('59.43%');
  await odds.list('Roster').selectOption('Army');
  await expect(odds.answer).toContainText('37.99%');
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

test('a link of version 1 opens whole, even at the end of a sentence', async ({ odds, page }) => {
  test.slow();
  await odds.follow(`${VERSION_1}).`);
  await odds.expectRow('11', '8.33%');
  await odds.go('saga');
  await expect(odds.answer).toContainText('Élan v Skeleton');
  await odds.expectFigures('2', 'Pile of bones');
  await odds.choose('Sweep');
  await odds.expectFigures('15.35%', '37.99%');
  await odds.go('convert');
  await odds.expectFigures('1.00', '1.00', '27.29%');
  await odds.go('nova');
  await odds.expectFigures('1.00', '29.63%', '0 to 3');
  await odds.go('compare');
  await expect(page.getByText(/10,000,000 trials each, seed 7\./).first()).toBeVisible();
  await expect(odds.answer).toContainText(/1\.50.*1\.75/);
  // The first wins in round one half the time, and in round two both fall or the second wins.
  await odds.go('duel');
  await odds.expectFigures('50.00%', '25.00%', '25.00%', '1.50');
  await odds.go('fit');
  await expect(odds.answer).toContainText(/1d\{0:4,1:4\}.*Distance0%/);
});

test('a roster in a link of version 1 is in plain sight', async ({ odds }) => {
  const roster = 'name,dice,armour,attack\nWizard,2,1,5\n';
  const sources = [
    { kind: 'saga', text: '', values: { attacker: 'Wizard', defender: 'Skeleton', roster } },
  ];
  const saga = { mode: 'attack', show: 'exactly', measure: '', options: {}, sources };
  await odds.follow(fragment({ view: 'saga', panels: { saga } }, 1));
  await expect(odds.answer).toContainText('59.43%');
  await expect(odds.box('Row 2, attack')).toHaveValue('5');

  // With numbers and no names, that version left the roster aside.
  const values = { attack: '1', defence: '1', armour: '0', roster };
  const nameless = { ...saga, sources: [{ ...sources[0], values }] };
  await odds.follow(fragment({ view: 'saga', panels: { saga: nameless } }, 1));
  await expect(odds.answer).toContainText('58.33%');
});

test('a link keeps a simulation, until the question changes', async ({ odds, page }) => {
  await odds.press('Simulate');
  const outcome = await page.getByText('Simulated: 10,000,000 trials').first().textContent();
  await expect(page).toHaveURL(await odds.copied('Copy link'));
  await page.reload();
  await expect(page.getByText(outcome ?? 'none').first()).toBeVisible();
  await odds.box('Attack dice').fill('4');
  await expect(odds.answer).toContainText(/Exact.*37\.99%/);
});

const good = linkTo(program('input N: 1\noutput Nd6', { N: '2' }));
const panel = { mode: '', show: 'exactly', measure: '', options: {}, sources: [] };
const DAMAGED = {
  'cut short': good.slice(0, -3),
  'with a wrong letter': good.slice(0, 40) + (good[40] === 'A' ? 'B' : 'A') + good.slice(41),
  'of plain words': '#hello',
  'of the wrong shape': fragment({ view: 'program', screens: { program: 7 }, rosters: {} }),
  "with another view's rule": fragment({
    view: 'duel',
    screens: { duel: screenOf(program('d6')) },
    rosters: {},
  }),
  'with too many rules': linkTo({
    kind: 'compare',
    values: {},
    sources: { sources: Array.from({ length: 7 }, () => program('d6')) },
  }),
  'of version 1 with too few rules': fragment({ view: 'duel', panels: { duel: panel } }, 1),
};

test('a damaged link gives a message and a working page', async ({ odds, page }) => {
  for (const [how, damaged] of Object.entries(DAMAGED)) {
    await odds.enter(damaged);
    await expect(odds.alert, how).toContainText('damaged');
    await odds.box('Attack dice').fill(String(how.length));
    await expect(odds.alert, how).toBeHidden();
  }
  await odds.enter(good.slice(0, -3));
  await expect(odds.alert).toContainText('damaged');
  await page.reload();
  await expect(odds.alert).toContainText('damaged');
  await odds.press('Reset');
  await odds.expectFigures(...FIRST_ANSWER);
});

/**
 * Makes the page wait at the last step of writing a link, or of reading one, as a slow phone would.
 * The function that it gives lets the oldest such step go on, and ends when the page has acted.
 */
async function holdUp(page: Page, step: 'writing' | 'reading'): Promise<() => Promise<void>> {
  const waiting = await page.evaluateHandle((held) => {
    const queue: (() => void)[] = [];
    const holding = <Value>(value: Value) =>
      new Promise<Value>((resolve) => queue.push(() => resolve(value)));
    if (held === 'writing')
      Response.prototype.arrayBuffer = async function () {
        return holding(await (await this.blob()).arrayBuffer());
      };
    else
      Blob.prototype.text = async function () {
        return holding(await new Response(this).text());
      };
    return queue;
  }, step);
  return async () => {
    await page.waitForFunction((queue) => queue.length > 0, waiting);
    await waiting.evaluate((queue) => {
      queue.shift()?.();
      return new Promise((settled) => setTimeout(settled));
    });
  };
}

test('a late write of the address spares a link that was just followed', async ({ odds, page }) => {
  await expect(page).toHaveURL(/#2\./);
  const finishWriting = await holdUp(page, 'writing');
  const finishReading = await holdUp(page, 'reading');
  await odds.box('Attack dice').fill('4');
  await odds.enter(good);
  await finishWriting();
  expect(await page.evaluate(() => location.hash)).toBe(good);
  await finishReading();
  await odds.expectRow('7', '16.67%');
});

test('a reload keeps a change that the address has yet to show', async ({ odds, page }) => {
  await expect(page).toHaveURL(/#2\./);
  await holdUp(page, 'writing');
  await odds.box('Attack dice').fill('4');
  await page.reload();
  await expect(odds.box('Attack dice')).toHaveValue('4');
});

test('Back finds a view as it was left, even before its address was written', async ({
  odds,
  page,
}) => {
  await holdUp(page, 'writing');
  await odds.enter(good);
  await odds.expectRow('7', '16.67%');
  await odds.box('Dice program').fill('output d7');
  await odds.tab('Saved');
  await page.goBack();
  await odds.expectRow('7', '14.29%');
});

test('a link that is slow to open does not replace a later one', async ({ odds, page }) => {
  await expect(page).toHaveURL(/#2\./);
  const finishReading = await holdUp(page, 'reading');
  await odds.enter(good);
  await odds.go('nova');
  await expect(page).toHaveTitle(/Nova/);
  await finishReading();
  expect(await page.title()).toMatch(/Nova/);
});

test('a link that is too big or too new says so', async ({ odds }) => {
  await odds.enter(fragment({ padding: ' '.repeat(2 ** 24) }));
  await expect(odds.alert).toContainText('limit of 16 MiB');
  await odds.enter(good.replace('#2', '#3'));
  await expect(odds.alert).toContainText('newer');
});

test('work that is too long for an address says so, and is still kept', async ({ odds, page }) => {
  await odds.tab('Program');
  const comment = randomBytes(450_000).toString('base64').replace(/.{90}/g, '$&\n');
  await odds.open('Open a file', 'long.dice', Buffer.from(`output d7\n\\ ${comment} \\`));
  await expect(odds.alert).toContainText('too much for a link');
  await expect(page).toHaveURL(odds.host.address);
  await page.reload();
  await odds.expectRow('7', '14.29%');
});
