// Work is kept in the browser, and whatever replaces it can be undone.
import { program } from '../src/state/screen';
import { expect, FIRST_ANSWER, linkTo, test } from './support';

const MINE = 'output 2d7 named "Mine"';

test('work outlasts the tab, under keys with a version', async ({ odds, context, page }) => {
  await odds.box('Attack dice').fill('5');
  await odds.program(MINE);
  await expect(odds.answer).toContainText('Mine');
  await page.close();

  const later = await context.newPage();
  await later.goto(odds.host.address);
  await expect(later.getByRole('region', { name: 'Answer' })).toContainText('Mine');
  await later.getByRole('button', { name: 'Games' }).click();
  await later.getByRole('button', { name: /^Dungeon Saga/ }).click();
  await expect(later.getByRole('region', { name: 'Answer' })).toContainText('59.43%');
  for (const key of await later.evaluate(() => Object.keys(localStorage)))
    expect(key).toMatch(/^oddsmith 1 /);
});

test('Reset, an example, a file and a link can each be undone', async ({ odds }) => {
  const losses = [
    () => odds.press('Reset'),
    () => odds.list('Examples').selectOption({ index: 1 }),
    () => odds.open('Open a file', 'rule.dice', Buffer.from('d4')),
    () => odds.follow(linkTo(program('d8'))),
  ];
  await odds.program(MINE);
  for (const lose of losses) {
    await lose();
    await expect(odds.box('Dice program')).not.toHaveText(MINE);
    await odds.press('Undo');
    await expect(odds.box('Dice program')).toHaveText(MINE);
  }
});

test("a change of a rule's kind, and Compare it, can be undone", async ({ odds, page }) => {
  await odds.go('compare');
  await odds.box('Dice program').first().fill(MINE);
  await odds.list('Kind of rule').first().selectOption('saga');
  await expect(odds.answer).toContainText('1.32');
  await odds.press('Undo');
  await expect(odds.box('Dice program').first()).toHaveText(MINE);

  await odds.go('saga');
  await odds.press('Compare it');
  await expect(odds.group('Rule 3')).toContainText('Attacker');
  await expect(odds.box('Dice program').first()).toHaveText(MINE);
  await page.reload();
  await odds.press('Undo');
  await expect(odds.group('Rule 3')).toBeHidden();
});

test('undoing loses nothing that was typed meanwhile', async ({ odds }) => {
  await odds.program(MINE);
  await odds.press('Reset');
  await odds.box('Dice program').fill('5d5');
  await odds.press('Undo');
  await odds.tab('Saved');
  await odds.press('Redo Reset');
  await expect(odds.box('Dice program')).toHaveText('5d5');
});

test('Back returns to the last view, and the focus follows a change of view', async ({
  odds,
  page,
}) => {
  await odds.box('Attack dice').fill('4');
  await odds.press('Simplify it');
  await expect(page.getByRole('heading', { level: 2 })).toBeFocused();
  await odds.tab('Saved');
  await page.goBack();
  await expect(page.getByRole('radio', { name: 'Fit' })).toBeChecked();
  await page.goBack();
  await expect(odds.answer).toContainText('37.99%');
  await page.goForward();
  await expect(page.getByRole('radio', { name: 'Fit' })).toBeChecked();
});

test('a rule is saved by name, exported, deleted and brought back', async ({ odds, page }) => {
  await odds.program('input N: 1\noutput Nd7');
  await odds.box('N').fill('2');
  await odds.press('Save');
  await page.keyboard.type('House rule\n');
  await odds.press('Reset');
  await odds.tab('Saved');
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  expect(String(await odds.downloaded(button('Export the program of House rule')))).toBe(
    'input N: 1\noutput Nd7',
  );
  const exported = await odds.downloaded(button('Export House rule'));
  await odds.press('Delete House rule');
  await odds.open('Add from a file', 'Again.JSON', exported);
  await page.getByRole('button', { name: /^Again/ }).click();
  await odds.expectRow('8', '14.29%');

  await odds.tab('Saved');
  await odds.open('Add from a file', 'other.json', Buffer.from('{"format": 1}'));
  await expect(odds.alert).toContainText('not a rule');
  await odds.open('Add from a file', 'cut.json', exported.subarray(0, 40));
  await expect(odds.alert).toContainText('changed or cut short');
  await odds.open('Add from a file', 'new.json', Buffer.from('{"version": 3}'));
  await expect(odds.alert).toContainText('newer Oddsmith');
  await odds.open('Add from a file', 'none.dice', Buffer.from(''));
  await expect(odds.alert).toContainText('none.dice is empty');
});

test('two tabs keep the rosters of both', async ({ odds, context }) => {
  const other = await context.newPage();
  await other.goto(`${odds.host.address}#saved`);
  await other.getByRole('button', { name: 'New roster' }).click();
  await odds.tab('Saved');
  await expect(odds.box("Roster's name")).toHaveCount(1);
  await odds.press('New roster');
  await expect(other.getByRole('textbox', { name: "Roster's name" })).toHaveCount(2);
});

test('damaged storage is passed over, and storage that fails is owned up to', async ({
  odds,
  page,
}) => {
  await expect(page).toHaveURL(/#2/);
  await page.evaluate(() => {
    history.replaceState(null, '', location.pathname);
    localStorage.setItem('oddsmith 1 screen saga', '{"rule": 7}');
    localStorage.setItem('oddsmith 1 roster Army', '[[');
  });
  await page.reload();
  await odds.expectFigures(...FIRST_ANSWER);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await odds.box('Attack dice').fill('4');
  await expect(odds.answer).toContainText('37.99%');
  await expect(odds.alert).toContainText('not keeping your work');
});
