// The games' forms, against published figures and direct counts.
import { expect, FIRST_ANSWER, test } from './support';

const THREE_MOUNTS = 'Lances: RNG 9 / ROF 1 / ACC 4+ / IMP 1 / DMG 2\n[AB][AB][AB]';

test('the first screen has an answer', async ({ odds }) => {
  await odds.expectFigures(...FIRST_ANSWER);
  await odds.expectRow('0', '27.62%');
  await odds.choose('At least');
  await odds.expectRow('2', '44.06%');
  await odds.choose('At most');
  await odds.expectRow('2', '84.65%');
});

test('units are picked or typed, and bring their own stats', async ({ odds }) => {
  await odds.expectFigures(...FIRST_ANSWER);
  await odds.press('Raise Attack dice');
  await expect(odds.answer).toContainText('37.99%');
  await odds.box('Attacker').fill('ＳKELETON');
  await odds.list('Pick Defender').selectOption('Dwarf');
  await odds.expectFigures('81.48%', '18.52%', '0.22');
});

test('the wizard is the built-in one, whose two dice cannot destroy', async ({ odds }) => {
  await odds.list('Pick Attacker').selectOption('Wizard');
  await expect(odds.answer).toContainText(/Wizard v Skeleton.*Destroyed0%/);
});

test('a modifier at the floor of two dice costs armour', async ({ odds, page }) => {
  // 1296 + 2074, 2401 and 2005 of 7776.
  const ARMOUR_ONE = ['43.34%', '30.88%', '25.78%', '1.66'];
  await page.getByLabel('Defender outnumbered').check();
  await odds.expectFigures(...ARMOUR_ONE);
  await odds.press('Reset');
  await odds.expectFigures(...FIRST_ANSWER);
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

test('an error leads to the field that it wants, and names no flag', async ({ odds }) => {
  await odds.box('Defender').fill('ranger');
  await expect(odds.alert).toContainText('armour is not known');
  await expect(odds.alert).not.toContainText('--');
  await expect(odds.answer.locator('dl')).toHaveAttribute('inert');
  await odds.alert.getByRole('button').click();
  await expect(odds.box("Defender's armour")).toBeFocused();
});

test('a sweep, and a search in words', async ({ odds }) => {
  await odds.expectFigures(...FIRST_ANSWER);
  await odds.choose('Sweep');
  await odds.box('From').fill('2');
  await odds.box('To').fill('5');
  await odds.expectFigures('0%', '15.35%', '37.99%', '59.43%');
  await expect(odds.box('Attack dice')).toBeHidden();

  await odds.choose('Find');
  await odds.list('What to look at').selectOption('the chance of destroyed');
  await odds.box('Goal').fill('30%');
  await expect(odds.answer).toContainText(
    'The first value of “Attack dice” that gives “destroyed” a chance of at least 30% is 4,',
  );
  await expect(odds.answer).toContainText("Chance of 'destroyed' by attack");
  await odds.list('What to look at').selectOption('the mean');
  await odds.box('Goal').fill('2.5');
  await expect(odds.answer).toContainText(/ is 5\b/);
});

test('one roll is drawn as paired dice, with its warning in sight', async ({ odds, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await odds.choose('Roll');
  await odds.box('Or type the dice that you rolled').fill('3,5,4 v 6,2');
  await odds.expectFigures('2', 'Pile of bones');
  await odds.expectRow('attack die 5', 'defence die 6', 'Stopped');
  await odds.box('Or type the dice that you rolled').fill('3,5 v 6,2');
  await expect(page.getByText('this attack calls for 3 against 2')).toBeInViewport();

  const seen = new Set<string>();
  await expect(async () => {
    await odds.press('Roll the dice');
    const roll = await page.getByRole('table', { name: 'The roll' }).ariaSnapshot();
    expect(seen.add(roll).size).toBeGreaterThan(3);
  }).toPass({ intervals: [50] });
  await expect(page.getByRole('img', { name: /attack die/ })).toHaveCount(3);

  await odds.box('Attack dice').fill('2..4');
  await expect(odds.alert).toContainText('single numbers');
});

test('a Nova bank is picked, and its string marks the column', async ({ odds, page }) => {
  const marked = page.getByRole('list', { name: 'String' }).locator('[aria-current=true]');
  await odds.go('nova');
  await expect(marked).toHaveText(['5FF', '3PBSB']);
  await odds.list('Pick Banks that fire').selectOption('PB');
  await expect(marked).toHaveText(['3PB']);
  await odds.list('Pick Banks that fire').selectOption('FF');
  await odds.box("Target's ECM").fill('2');
  await expect(marked).toHaveText(['3FF']);
  await odds.expectRow('1', '44.44%');
});

test("a typed strength leaves the example's bank penalties behind", async ({ odds, page }) => {
  await odds.go('nova');
  await expect(odds.answer).toContainText('Laser');
  await page.getByText('More options').click();
  await odds.box('Strength').fill('9');
  // Nine dice that hit on 5 or 6.
  await odds.expectFigures('3.00', '2.60%', '0 to 9');
});

test('a range that is chosen takes the place of a distance', async ({ odds, page }) => {
  await odds.go('admiralty');
  await page.getByText('More options').click();
  await odds.box('Distance in hexes').fill('1');
  await expect(odds.list('Range')).toHaveValue('short');
  await odds.list('Range').selectOption('medium');
  await odds.expectFigures('1.00', '48.35%', '0 to 8');
  await expect(odds.list('Range')).toHaveValue('medium');
  await expect(odds.box('Distance in hexes')).toHaveValue('');
});

for (const view of ['compare', 'duel', 'convert']) {
  test(`in ${view} the grey stats are true, and a new weapon drops overrides`, async ({
    odds,
    page,
  }) => {
    await odds.go(view);
    const rule = page.locator('.rule-form').last();
    if (view === 'compare') await odds.list('Kind of rule').last().selectOption('admiralty');
    await odds.box('Weapon', rule).fill(THREE_MOUNTS);
    await rule.getByText('More options').click();
    const mounts = odds.box('Mounts', rule);
    await expect(mounts).toHaveAttribute('placeholder', '3');
    await rule.getByRole('button', { name: 'Raise Mounts' }).click();
    await expect(mounts).toHaveValue('4');

    await odds.box('Weapon', rule).fill(THREE_MOUNTS.replace('[AB][AB]', ''));
    await expect(mounts).toHaveValue('');
    await expect(mounts).toHaveAttribute('placeholder', '1');
    await expect(odds.box("Target's shields", rule)).toHaveValue('3');
  });
}

test("a game's inputs go by plain names, and a search starts from a goal that suits it", async ({
  odds,
}) => {
  await odds.go('pig');
  await expect(odds.box('My score')).toBeVisible();
  await odds.go('space-hulk');
  await expect(odds.answer).toContainText('71.71%');
  await odds.choose('Find');
  await expect(odds.answer).toContainText(/a chance of at least 50% is 2 for Kills/);
  await expect(odds.answer).toContainText('by attacker shots');
  await odds.go('admiralty');
  await expect(odds.answer).toContainText('48.35%');
  await odds.choose('Sweep');
  await expect(odds.answer).toContainText('by shields');
});
