// A designer's game, shared as a form with its roster, as a player meets it.
import { readFileSync } from 'node:fs';
import { usedColumns } from '../src/ask/columns';
import { program, type Rows, screenOf, type Values } from '../src/state/screen';
import { expect, fragment, test, unpacked } from './support';

const RULE = `\\ Emberfall \\
input ATTACKER.ATTACK: 3
input ATTACKER.FIERY: no
input DEFENDER.ARMOUR: 2
input DEFENDER.COVER: 0 optional
input DEFENDER.LUCK: -1 optional
output [highest of ATTACKER.ATTACKd{0, 1} + ATTACKER.FIERY - DEFENDER.ARMOUR - DEFENDER.COVER and 0]
  named "Wounds"`;
const UNITS = [
  ['Unit', 'Attack', 'Fiery?', 'Armour', 'HP', 'Cost', 'Notes', 'Playtests'],
  ['Goblin', '2', 'no', '0', '1', '3', 'too cheap', '777'],
  ['Knight', '4', 'no', '1', '3', '12', '', '888'],
  ['Drake', '5', 'yes', '1', '6', '25', 'the secret boss', '999'],
];
const PICKED = { attacker: 'Drake', defender: 'Goblin' };

function form(values: Values = {}, rows: Rows = UNITS, view = 'form'): string {
  const screen = screenOf(program(RULE, { roster: 'Units', ...values }));
  return fragment({ view, screens: { [view]: screen }, rosters: { Units: rows } });
}

function rosterOf(link: string): Rows | undefined {
  return (JSON.parse(unpacked(link)) as { rosters: Record<string, Rows> }).rosters.Units;
}

test('a battle and its prices say which typed stats they do not use', async ({ odds, page }) => {
  const notice = page.getByText('Not carried over');
  await odds.follow(form(PICKED));
  await odds.press('Fight a battle');
  await expect(odds.answer).toContainText('First wins');
  await expect(notice).toBeHidden();
  await page.goBack();
  await odds.box('Attack').fill('6');
  await odds.press('Fight a battle');
  await expect(notice).toContainText('Attack 6 (Drake).');
  await odds.press('Price the units');
  await expect(odds.answer).toContainText('Fair price');
  await expect(notice).toContainText('Attack 6 (Drake).');
  await odds.press('OK');
  await expect(notice).toBeHidden();
});

test('a stat that starts a new roster is carried over, but not to an old one', async ({
  odds,
  page,
}) => {
  await odds.program(RULE);
  await odds.box('Attack').fill('6');
  await odds.press('Fight a battle');
  await expect(odds.box('Row 2, attack')).toHaveValue('6');
  await expect(page.getByText('Not carried over')).toBeHidden();
  await odds.tab('Program');
  await odds.box('Attack').fill('7');
  await odds.press('Fight a battle');
  await expect(page.getByText('Not carried over')).toContainText('Attack 7 (attacker).');
});

test('with every unit, a grey value is still the one in force', async ({ odds, page }) => {
  const fiery = page.getByRole('checkbox', { name: 'Fiery' });
  await odds.follow(form());
  await expect(odds.answer).toContainText('Mean: Wounds');
  await expect(page).toHaveTitle('Emberfall · Oddsmith');
  await expect(odds.box('Attack')).toHaveAttribute('placeholder', 'varies');
  await expect(odds.box('Cover')).toHaveAttribute('placeholder', '0');
  await expect(fiery).toBeChecked({ indeterminate: true });
  await expect(page.getByRole('button', { name: 'Raise Armour' })).toBeDisabled();
  await odds.list('Pick Attacker').selectOption('Drake');
  await expect(odds.box('Attack')).toHaveAttribute('placeholder', '5');
  await expect(fiery).toBeChecked();
  await expect(odds.box('Armour')).toHaveAttribute('placeholder', 'varies');
  await odds.press('Raise Attack');
  await expect(odds.box('Attack')).toHaveValue('6');
});

test('Reset returns to what the link gave, even after a reload', async ({ odds, page }) => {
  await odds.follow(form(PICKED));
  await expect(odds.answer).toContainText('3.50');
  await odds.list('Pick Attacker').selectOption('Knight');
  await page.getByText('See or change the roster').click();
  await odds.box('Row 4, Attack').fill('9');
  await page.reload();
  await expect(odds.answer).toContainText('Exact');
  expect(rosterOf(await odds.copied('Copy link'))?.[3]?.[1]).toBe('9');
  await expect(odds.box('Attacker')).toHaveValue('Knight');
  await odds.press('Reset');
  await expect(odds.box('Attacker')).toHaveValue('Drake');
  await expect(odds.answer).toContainText('3.50');
});

test('minus stops at 0, unless the default is negative', async ({ odds }) => {
  await odds.follow(form(PICKED));
  await expect(odds.box('Armour')).toHaveAttribute('placeholder', '0');
  await odds.press('Lower Armour');
  await expect(odds.box('Armour')).toHaveValue('0');
  await odds.box('Armour').fill('-3');
  await odds.press('Raise Armour');
  await expect(odds.box('Armour')).toHaveValue('-2');
  await odds.press('Lower Luck');
  await expect(odds.box('Luck')).toHaveValue('-2');
});

for (const way of ['Fight a battle', 'Price the units', 'Duel it', 'Compare it']) {
  test(`${way} keeps a form's program and notes out of sight`, async ({ odds, page }) => {
    await odds.follow(form(PICKED));
    await odds.press(way);
    await expect(odds.list('Kind of rule').first().locator('option:checked')).toHaveText(
      'Emberfall',
    );
    await expect(odds.answer).toContainText('Exact');
    await expect(page.locator('.cm-editor')).toHaveCount(0);
    expect(rosterOf(await odds.copied('Copy link'))).toEqual(UNITS.map((row) => row.slice(0, 6)));
    await odds.press('Edit this rule');
    await expect(odds.box('Dice program')).toContainText('ATTACKER.ATTACK');
  });
}

test('on a phone the chart comes before the roster, which opens on a fault', async ({
  odds,
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await odds.follow(form(PICKED));
  const roster = page.getByRole('region', { name: 'Roster Units' });
  const chart = await page.getByRole('region', { name: 'Wounds' }).boundingBox();
  expect(chart?.y).toBeLessThan((await roster.boundingBox())?.y ?? 0);
  await expect(odds.box('Row 2, Attack')).toBeHidden();
  const faulty = UNITS.map((row, at) => (at === 1 ? ['Goblin', 'many', 'no', '0'] : row));
  await odds.follow(form({}, faulty));
  await expect(odds.box('Row 2, Attack')).toHaveValue('many');
});

test("a form's link leaves out unused columns, and the designer keeps them", async ({
  odds,
  page,
}) => {
  await odds.follow(form({}, [['Draft 3, do not show'], ...UNITS], 'program'));
  await odds.press('Share as a form');
  await expect(page.getByText('Copy link shares')).toContainText('without Notes, Playtests.');
  const used = UNITS.map((row) => row.slice(0, 6));
  const link = await odds.copied('Copy link');
  expect(rosterOf(link)).toEqual(used);
  await expect(page).toHaveURL(link);
  await page.reload();
  await odds.press('Reset');
  await odds.tab('Program');
  await expect(page.getByRole('textbox', { name: /^Row 5,/ }).nth(6)).toHaveValue(
    'the secret boss',
  );
});

test('a link does not turn a refusal into an answer', async ({ odds }) => {
  const headed = (from: string, to: string) =>
    UNITS.map((row) => row.slice(0, 7).map((cell) => (cell === from ? to : cell)));
  await odds.follow(form(PICKED, headed('HP', 'Stamina')));
  await expect(odds.answer).toContainText('Exact');
  expect(rosterOf(await odds.copied('Copy link'))?.[0]).toContain('Stamina');
  await odds.press('Fight a battle');
  await expect(odds.alert).toContainText("is it 'Stamina'?");
  await expect(odds.box('Row 2, Stamina')).toBeVisible();

  await odds.follow(form(PICKED, headed('Notes', 'Covver')));
  await expect(odds.alert).toContainText('Covver');
  const link = unpacked(await odds.copied('Copy link'));
  expect(link).toContain('"view":"form"');
  expect(link).not.toMatch(/secret|Knight/);
});

test('a link keeps every heading that the library reads beside the stats', () => {
  const source = readFileSync('../src/model/roster_header.c', 'utf8');
  const lists = source.matchAll(/\[ODDS_EXTRA_(?:NAME|SIDE|POINTS|HEALTH)\] =\s*"(.*)"/g);
  const headings = [...lists].flatMap(([, list = '']) => list.split(/[,;]/));
  expect(headings).toContain('hull points');
  expect(usedColumns([[...headings, 'Notes']], [], true).unused).toEqual(['Notes']);
});
