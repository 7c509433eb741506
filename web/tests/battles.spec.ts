// Armies: battles and prices.
import { program } from '../src/state/screen';
import { expect, linkTo, test } from './support';

const RULE =
  'input ATTACKER.POWER: 3\ninput DEFENDER.COVER: no\noutput d6 <= ATTACKER.POWER - DEFENDER.COVER';
const ARMY = [
  ['name', 'power', 'cover', 'points'],
  ['Militia', '3', 'no', '5'],
  ['Sniper', '6', 'no', '5'],
];

function armies(kind: string, values: Record<string, string>): string {
  return linkTo(
    { kind, values: { roster: 'Army', ...values }, sources: { rule: [program(RULE)] } },
    {},
    { Army: ARMY },
  );
}

test('an army is built, ordered and searched', async ({ odds }) => {
  await odds.follow(armies('battle', { first: '1 Militia', second: '1 Militia' }));
  // Each hits half the time, so the one who starts wins two fights in three.
  await expect(odds.answer).toContainText('66.67%');
  const [first, second] = [odds.group('First side'), odds.group('Second side')];
  await odds.list('Unit 1', second).selectOption('Sniper');
  await expect(odds.answer).toContainText('50.00%');
  // The sniper never misses: two shots, and then one, must all fail.
  await first.getByRole('button', { name: 'Raise Number of Militia' }).click();
  await expect(odds.answer).toContainText('87.50%');

  await odds.choose('Find');
  await odds.list('Number to try').selectOption('Number of Militia (first side)');
  await odds.box('Goal').fill('95%');
  await expect(odds.answer).toContainText(/\b3\b.*98\.44%/);

  await odds.choose('Odds');
  await first.getByRole('button', { name: 'Add a unit' }).click();
  await first.getByRole('button', { name: 'Move Sniper forward' }).click();
  await expect(odds.list('Unit 1', first)).toHaveValue('Sniper');
  await expect(odds.answer).toContainText('100%');
  await first.getByRole('button', { name: 'Remove Sniper' }).click();
  await expect(odds.answer).toContainText('87.50%');
});

test('a slip in the roster of a battle marks its row, and not the program', async ({
  odds,
  page,
}) => {
  await odds.follow(armies('battle', { first: '1 Militia', second: '1 Sniper' }));
  await odds.box('Row 3, power').fill('many');
  await expect(page.locator('.faulty input').first()).toHaveValue('Sniper');
  await expect(page.locator('.cm-lintRange-error')).toHaveCount(0);
});

test('prices follow the roster', async ({ odds, page }) => {
  await odds.follow(armies('price', {}));
  await expect(page.getByRole('rowheader', { name: 'Sniper' }).first()).toBeVisible();
  await odds.box('Row 3, power').fill('3');
  // Two units that are alike keep the price that they have.
  await expect(
    page.getByRole('row', { name: /^Sniper.* 5(\.0+)? .*5(\.0+)?\b/ }).first(),
  ).toBeVisible();
});

for (const view of ['battle', 'price']) {
  test(`${view} opens on an answer for every kind of rule that it offers`, async ({ odds }) => {
    test.slow();
    await odds.go(view);
    await expect(odds.answer).toContainText('Exact');
    for (const kind of await odds.list('Kind of rule').getByRole('option').allTextContents()) {
      await odds.list('Kind of rule').selectOption(kind);
      await expect(odds.list('Kind of rule').locator('option:checked')).toHaveText(kind);
      await odds.page.reload();
      await expect(odds.answer, kind).toContainText('Exact');
    }
  });
}

test('Fight a battle takes the units in hand', async ({ odds }) => {
  await odds.list('Pick Attacker').selectOption('Dwarf');
  await odds.press('Fight a battle');
  await expect(odds.list('Unit 1', odds.group('First side'))).toHaveValue('Dwarf');
  await expect(odds.list('Unit 1', odds.group('Second side'))).toHaveValue('Skeleton');
  await expect(odds.answer).toContainText('Exact');
});

test("a ship's sheet is pasted, and names its unit", async ({ odds }) => {
  await odds.go('nova');
  await odds.press('Fight a battle');
  await odds.box('Sheet of Cruiser').fill('Hulk\nHull: 1\nGuns : [FF] : 1');
  await expect(odds.list('Unit 1', odds.group('First side'))).toHaveValue('Hulk');
  await expect(odds.answer).toContainText(/Hulk.*Exact/);
});

test("a game's first armies fight as they are, squads too", async ({ odds }) => {
  await odds.go('40k');
  await expect(odds.answer).toContainText('Slain');
  await odds.press('Fight a battle');
  await expect(odds.answer).toContainText('First wins');
  await expect(odds.box('Row 2, models')).toHaveValue('1');
});

test('the units of a new game are named, fought and priced', async ({ odds, page }) => {
  await odds.program(RULE);
  await odds.press('Fight a battle');
  await odds.box('Row 2, health').fill('1');
  await odds.box('Row 3, health').fill('1');
  await odds.box('Row 2, name').fill('Knight, First Class');
  await page.keyboard.press('Tab');
  await expect(odds.answer).toContainText(/Knight, First Class.*66\.67%/);
  await odds.press('Price the units');
  await expect(odds.answer).toContainText(/Fair price.*Knight/);
  await odds.tab('Program');
  await odds.press('Price the units');
  await expect(odds.answer).toContainText(/Fair price.*Knight/);
});

test('an ending that is all but certain is not called certain', async ({ odds }) => {
  await odds.follow(armies('battle', { first: '12 Militia', second: '1 Militia' }));
  await expect(odds.answer).toContainText(/First wins>99\.99%Second wins<0\.01%/);
});

test('a rule that adds up its own health gets no column for it', async ({ odds }) => {
  await odds.go('axis-allies');
  await odds.press('Fight a battle');
  await expect(odds.answer).toContainText('First wins');
  await expect(odds.box('Row 2, points')).toBeVisible();
  await expect(odds.box('Row 2, health')).toHaveCount(0);
});

test('three units that beat each other in a circle are shown with their scores', async ({
  odds,
  page,
}) => {
  const rule =
    'input A.KIND: 0\ninput B.KIND: 0\noutput d6 <= 2 + 3 * ((B.KIND - A.KIND = 1) | (A.KIND - B.KIND = 2))';
  const Army = [
    ['name', 'kind', 'points'],
    ['Rock', '0', '5'],
    ['Scissors', '1', '5'],
    ['Paper', '2', '5'],
  ];
  await odds.follow(
    linkTo(
      { kind: 'price', values: { roster: 'Army' }, sources: { rule: [program(rule)] } },
      {},
      { Army },
    ),
  );
  const circle = page.getByRole('row').filter({ hasText: /(?=.*Rock)(?=.*Paper)(?=.*Scissors)/ });
  await expect(circle.getByRole('cell', { name: /%$/ })).toHaveCount(3);
});
