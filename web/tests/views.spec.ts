// Each view, against published figures and direct counts.
import { expect, test } from './support';

const ROSTER = 'name,dice,armour,table\nScout,3,2,hero\nSkeleton,2,2,skeleton\n';

test('the first screen has an answer', async ({ odds }) => {
  // 2148, 2202, 2232 and 1194 of 7776.
  await odds.expectFigures('55.94%', '28.70%', '15.35%', '1.32');
  await odds.expectRow('0', '27.62%');
  await odds.choose('At least');
  await odds.expectRow('0', '100%');
  await odds.expectRow('2', '44.06%');
  await odds.choose('At most');
  await odds.expectRow('2', '84.65%');
  await odds.choose('Summary');
  await odds.expectRow('Median', '1');
});

test('units are picked or typed, and bring their own stats', async ({ odds, page }) => {
  await page.getByRole('button', { name: 'Raise Attack dice' }).click();
  await expect(odds.answer).toContainText('37.99%');
  await odds.box('Attacker').fill('ＳKELETON');
  await page.getByLabel('Pick Defender').selectOption('Dwarf');
  await odds.expectFigures('81.48%', '18.52%', '0.22');
});

test('a modifier at the floor of two dice costs armour', async ({ odds, page }) => {
  // 1296, 2074, 2401 and 2005 of 7776.
  const ARMOUR_ONE = ['43.34%', '30.88%', '25.78%', '1.66'];
  await page.getByLabel('Defender outnumbered').check();
  await odds.expectFigures(...ARMOUR_ONE);
  await odds.press('Reset');
  await odds.expectFigures('55.94%', '28.70%', '15.35%', '1.32');
  await odds.box("Defender's armour").fill('1');
  await odds.expectFigures(...ARMOUR_ONE);
});

test('an attack by its numbers needs no names', async ({ odds }) => {
  await odds.box('Attacker').fill('');
  await odds.box('Defender').fill('');
  await odds.box('Attack dice').fill('1');
  await odds.box('Defence dice').fill('1');
  await odds.box("Defender's armour").fill('0');
  // One die beats another in 15 rolls of 36.
  await odds.expectFigures('0.42', '58.33%', '0 to 1');
});

test('advice names fields, not options of the command', async ({ odds, page }) => {
  await odds.box('Defender').fill('ranger');
  await expect(page.getByRole('alert')).toContainText("“Defender's armour”");
  await expect(odds.answer.locator('dl')).toHaveAttribute('inert');
});

test('the sweep of attack dice', async ({ odds }) => {
  await odds.choose('Sweep');
  await odds.box('Attack dice to try').fill('2..5');
  await odds.expectFigures('0%', '15.35%', '37.99%', '59.43%');
});

test('a grid from a roster, however it was saved', async ({ odds, page }) => {
  await odds.choose('Grid');
  await odds.box('Roster').fill(ROSTER);
  await page.getByLabel('Figure in the grid').selectOption('destroyed');
  await odds.expectRow('Scout', '15.35%');

  const savings = {
    semicolons: `\uFEFFMy army\r\n\r\n${ROSTER.replaceAll(',', ';').replaceAll('\n', '\r\n')}`,
    tabs: ROSTER.replaceAll(',', '\t'),
    quotes: ROSTER.replace(/\w+/g, ' "$&" '),
  };
  for (const [name, text] of Object.entries(savings)) {
    const buffer = Buffer.from(text.replace('Scout', `Élan ${name}`));
    await odds.open('Open a CSV file', 'army.csv', buffer);
    await odds.expectRow(`Élan ${name}`, '15.35%');
  }
});

test('a bad roster gets its cause and place', async ({ odds, page }) => {
  await odds.choose('Grid');
  await odds.box('Roster').fill('');
  await expect(page.getByRole('alert')).toContainText('the roster has no unit');
  await odds.box('Roster').fill(ROSTER + '"Two\nlines",2,2,hero\nOgre,many,2,hero');
  await expect(page.getByRole('alert')).toContainText(/Line 6.*many/);
  await odds.box('Roster').fill(ROSTER + 'Ogre,4,2,hero,"big\nImp,2,1,hero');
  await expect(page.getByRole('alert')).toContainText('quotation mark opens a cell on line 4');
  const buffer = Buffer.from(ROSTER.replace('Scout', 'Élan'), 'latin1');
  await odds.open('Open a CSV file', 'army.csv', buffer);
  await expect(page.getByText('army.csv is not UTF-8')).toBeVisible();
});

test('one roll is drawn as paired dice', async ({ odds, page }) => {
  await odds.choose('Roll');
  await odds.box('Or type the dice that you rolled').fill('3,5,4 v 6,2');
  await odds.expectFigures('2', 'Pile of bones');
  await odds.expectRow('attack die 5', 'defence die 6', 'Stopped');

  const seen = new Set<string>();
  await expect(async () => {
    await odds.press('Roll the dice');
    expect(
      seen.add(await page.getByRole('table', { name: 'The roll' }).ariaSnapshot()).size,
    ).toBeGreaterThan(3);
  }).toPass({ intervals: [50] });
  await expect(page.getByRole('img', { name: /attack die/ })).toHaveCount(3);

  await odds.box('Attack dice').fill('2..4');
  await expect(page.getByRole('alert')).toContainText('single numbers');
});

test('a Nova string marks the current column', async ({ odds, page }) => {
  const marked = page.getByRole('list', { name: 'String' }).locator('[aria-current=true]');
  await odds.go('Starmada');
  await expect(marked).toHaveText(['5FF', '3PBSB']);
  await odds.box('Bank').fill('ff');
  await odds.box("Target's ECM").fill('2');
  await expect(marked).toHaveText(['3FF']);
  await odds.expectRow('1', '44.44%');

  await odds.box('Battery').fill('Guns : [FF] : 8 - 6 - 4 - 3');
  await odds.box("Target's ECM").fill('0');
  await page.getByLabel('Range', { exact: true }).selectOption('short');
  await expect(marked).toHaveText(['11FF']);
});

test('old against new', async ({ odds, page }) => {
  await odds.go('Starmada', 'Admiralty');
  await odds.expectFigures('1.00', '48.35%', '0 to 8');
  await odds.choose('Old against new');
  await odds.expectFigures('1.00', '1.00', '27.29%');
  await odds.expectRow('1', '21.73%', '44.44%');
  await expect(page.getByText('6 - 4 - 3 - 2 - 2 - 1 - 1 - 1').first()).toBeVisible();
});

test('a program has a slider for each input', async ({ odds, page }) => {
  await odds.program('input N: 2 from 1 to 8\noutput Nd6');
  await odds.expectRow('7', '16.67%');
  await expect(page.locator('.code-keyword')).toHaveText(['input', 'from', 'to', 'output']);
  await page.getByRole('slider', { name: 'N' }).press('ArrowRight');
  await odds.expectRow('10', '12.50%');
  await odds.box('N').fill('1..2');
  await odds.expectFigures('3.50', '7.00');
});

test('an error is underlined in place', async ({ odds, page }) => {
  await odds.program('output d6\n\\ 🎲 \\ output d6 + BONUS');
  await expect(page.locator('.cm-lintRange-error')).toHaveText('BONUS');
  await expect(page.getByRole('alert')).toContainText('Line 2');
  await odds.program('d4');
  await expect(page.locator('.cm-lintRange-error')).toHaveCount(0);
});

test('a program is opened from a file, unless that is too big', async ({ odds, page }) => {
  await odds.go('Program');
  await odds.open('Open a file', 'rule.dice', Buffer.from('\uFEFFX: 2d6\r\noutput X\r\n'));
  await odds.expectRow('7', '16.67%');
  await odds.open('Open a file', 'big.dice', Buffer.alloc(2 ** 21 + 1, ' '));
  await expect(page.getByRole('alert')).toContainText('limit of 2 MiB');
});

test('calls that never end get a message, and the page goes on', async ({ odds, page }) => {
  await odds.program(
    'set "maximum function depth" to 5000\nfunction: f N:n { result: N + [f d2] }\noutput [f 1]',
  );
  await expect(page.getByRole('alert')).toContainText('go deeper than');
  await odds.program('2d6');
  await odds.expectRow('7', '16.67%');
});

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
  const ticks = page.locator('[aria-label="x-axis tick label"] text');
  await expect(ticks).toHaveText(['0', '1', '2', '3']);
});

test('a long result is shortened on the page, and whole in CSV', async ({ odds, page }) => {
  await odds.program('1000d6');
  await expect(page.getByText('250 of 5,001 rows')).toBeVisible();
  expect(
    String(await odds.saved('CSV'))
      .trim()
      .split('\n'),
  ).toHaveLength(5002);
});

test('an answer past the limits of the page says so', async ({ odds, page }) => {
  await odds.program('loop N over {1..200} { output N }');
  await expect(page.getByText('Only the first 20 of 21 charts')).toBeVisible();
  await odds.program('d3000000');
  await expect(page.getByRole('alert')).toContainText('limit of 8,000,000 figures');
});

test('compare takes dice and a pasted table', async ({ odds, page }) => {
  await odds.go('Compare');
  await odds.box('Dice program').first().fill('d2');
  await page.getByLabel('Kind of rule').last().selectOption('table');
  await odds.box('Outcomes and their chances').fill('Roll;Chance\n1;25%\n2;75%');
  await odds.expectFigures('1.50', '1.75', '25.00%');
  await odds.press('Add a rule');
  await odds.expectFigures('1.50', '1.75', '11.00');
});

test('a duel', async ({ odds, page }) => {
  await odds.go('Duel');
  await odds.expectFigures('44.29%', '38.26%', '17.45%', '2.54');
  // Striking first wins the fights in which both would fall.
  await page.getByLabel('Both strike at once').uncheck();
  await odds.expectFigures('61.74%', '38.26%', '2.54');
  await odds.box("First's health").fill('3,4');
  await expect(page.getByRole('alert')).toContainText('a range such as 3..6');
  await odds.box("First's health").fill('2..3');
  await odds.box("Second's health").fill('3..4');
  await expect(odds.answer).toContainText(/First winning.*3 v 3\s*61\.74%/);
});

test('a weapon is taken on to fit', async ({ odds, page }) => {
  await odds.go('Starmada', 'Admiralty');
  await odds.press('Simplify it');
  await expect(page.getByRole('region', { name: 'Closest rules' })).toContainText(/2\s*7\.8\d%/);
});

test('a simulation closes on the exact value', async ({ odds, page }) => {
  await odds.press('Simulate');
  const closing = page.getByRole('region', { name: /as trials grow/ });
  await expect(closing).toContainText(/10,000,000 trials.*about 1\.3[12].*mean is 1\.3179/);
  await expect(odds.answer).toContainText('Simulated');
  await odds.press('Back to exact');
  await odds.expectFigures('55.94%', '28.70%', '15.35%', '1.32');
  await expect(closing).toBeHidden();
});

test('a program too big to work out is simulated, and that is stopped', async ({ odds, page }) => {
  await odds.program(
    'X: 0\nloop N over {1..2000} { roll R: d1000\nX: X * 7 / 8 + R * N }\noutput X',
  );
  await odds.press('Simulate');
  await expect(page.getByRole('region', { name: /as trials grow/ })).toContainText('Simulated');
  await odds.press('Stop');
  await expect(odds.answer).toContainText('Simulated');
});
