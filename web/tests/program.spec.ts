// Writing a program: its inputs, errors and completions, and sharing it as a form.
import { expect, test } from './support';

test('a program has a slider for each input', async ({ odds, page }) => {
  await odds.program('input N: 2 from 1 to 8\noutput Nd6');
  await odds.expectRow('7', '16.67%');
  await expect(page.locator('.code-keyword')).toHaveText(['input', 'from', 'to', 'output']);
  await page.getByRole('slider', { name: 'N' }).press('ArrowRight');
  await odds.expectRow('10', '12.50%');
  await odds.box('N').fill('1..2');
  await odds.expectFigures('3.50', '7.00');
});

test('a slider outlasts an edit, but not a new program or a new default', async ({
  odds,
  page,
}) => {
  const editor = odds.box('Dice program');
  await odds.program('input N: 2 from 1 to 8\noutput Nd6');
  await odds.box('N').fill('5');
  await editor.press('ControlOrMeta+End');
  await page.keyboard.type('+1');
  await expect(odds.answer).toContainText('18.50');

  await editor.press('ControlOrMeta+A');
  await odds.paste(editor, 'input N: 2 from 1 to 8\noutput Nd4');
  await expect(odds.answer).toContainText('5.00');

  await odds.box('N').fill('5');
  await editor.press('ControlOrMeta+Home');
  for (let step = 0; step < 'input N: '.length; step++) await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Delete');
  await page.keyboard.type('3');
  await expect(odds.answer).toContainText('7.50');
});

test('an error is underlined in place', async ({ odds, page }) => {
  await odds.program('output d6\n\\ 🎲 \\ output d6 + BONUS');
  await expect(page.locator('.cm-lintRange-error')).toHaveText('BONUS');
  await expect(odds.alert).toContainText('Line 2');
  await odds.program('d4');
  await expect(page.locator('.cm-lintRange-error')).toHaveCount(0);
});

test('completion offers what is due, says what it does, and brings its brackets', async ({
  odds,
  page,
}) => {
  const option = (name: RegExp) => page.getByRole('option', { name });
  await odds.program('');
  await page.keyboard.type('output ');
  await expect(option(/\[highest N of DICE\]/)).toContainText('highest dice');
  // With the clock stopped, the tap comes before any pause in the typing.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60 * 60 * 1000);
  await page.keyboard.type('highest');
  await option(/\[highest N of DICE\]/).click();
  await page.clock.resume();
  await page.keyboard.type('1');
  await page.keyboard.press('Tab');
  await page.keyboard.type('2d4');
  await expect(odds.box('Dice program')).toHaveText('output [highest 1 of 2d4]');
  await odds.expectRow('4', '43.75%');

  // Enter starts a new line, whatever is on offer. A phone has a button for Ctrl-Space.
  await odds.program('');
  await page.keyboard.type('roll');
  await expect(option(/roll each/)).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(page.locator('.cm-line')).toHaveText(['roll', '']);
  await odds.press('Suggest');
  await expect(option(/^output/)).toBeVisible();
});

test('a program is opened from a file, unless that is too big', async ({ odds }) => {
  await odds.tab('Program');
  await odds.open('Open a file', 'rule.dice', Buffer.from('\uFEFFX: 2d6\r\noutput X\r\n'));
  await odds.expectRow('7', '16.67%');
  await odds.open('Open a file', 'big.dice', Buffer.alloc(2 ** 21 + 1, ' '));
  await expect(odds.alert).toContainText('limit of 2 MiB');
});

test('a program is shared as a form alone', async ({ odds, browser }) => {
  await odds.program('\\ Coin toss \\\ninput COINS: 2 from 1 to 8\noutput COINSd{0, 1}');
  await odds.press('Share as a form');
  const player = await browser.newPage();
  await player.goto(await odds.copied('Copy link'));
  await expect(player.getByRole('heading', { name: 'Coin toss' }).first()).toBeVisible();
  await player.getByRole('textbox', { name: 'COINS' }).fill('3');
  await expect(player.getByRole('row', { name: '3 12.50%' })).toBeVisible();
  await expect(player.getByRole('textbox', { name: 'Dice program' })).toBeHidden();
  await player.getByRole('button', { name: 'Edit this rule' }).click();
  await expect(player.getByRole('textbox', { name: 'Dice program' })).toContainText('COINSd');
  await player.close();
});

test('a fix is a button, and two readings are two', async ({ odds }) => {
  await odds.program('output (2d6 + 1');
  await odds.alert.getByRole('button').first().click();
  await expect(odds.box('Dice program')).toHaveText('output (2d6 + 1)');

  // Some of eight dice pass, or their total always does.
  const means = ['2.67', '100%|1.00'];
  for (const [index, mean] of means.entries()) {
    await odds.program('output 8d6 >= 5');
    await expect(odds.alert.getByRole('button')).toHaveCount(2);
    await odds.alert.getByRole('button').nth(index).click();
    await expect(odds.answer).toContainText(new RegExp(`Exact.*(${mean})`));
  }
});

test('completion knows the functions with several blanks', async ({ odds, page }) => {
  for (const [typed, call] of [
    ['[rer', '[reroll up to N of DICE on VALUES]'],
    ['[expl', '[explode DIE on VALUES]'],
  ] as const) {
    await odds.program('output ');
    await odds.box('Dice program').press('End');
    await page.keyboard.type(typed);
    await page.getByRole('option').filter({ hasText: call }).click();
    await expect(odds.box('Dice program')).toHaveText(`output ${call}`);
  }
});
