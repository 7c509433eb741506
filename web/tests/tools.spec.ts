// The analyses, and the ways that lead to them.
import { program } from '../src/state/screen';
import { expect, linkTo, test } from './support';

test('compare takes dice and a pasted table', async ({ odds }) => {
  await odds.tab('Tools');
  await odds.box('Dice program').first().fill('d2');
  await odds.list('Kind of rule').last().selectOption('table');
  await odds.box('Outcomes and their chances').fill('Roll;Chance\n1;25%\n2;75%');
  await odds.expectFigures('1.50', '1.75', '25.00%');
  await odds.press('Add a rule');
  await odds.expectFigures('1.50', '1.75', '1.75');
});

test('a duel', async ({ odds, page }) => {
  await odds.go('duel');
  // Striking first wins the fights in which both would fall.
  await odds.expectFigures('61.74%', '38.26%', '2.54');
  await page.getByLabel('Both strike at once').check();
  await odds.expectFigures('44.29%', '38.26%', '17.45%', '2.54');
  await page.getByLabel('Both strike at once').uncheck();
  await odds.box("First's health").fill('2,3');
  await odds.box("Second's health").fill('3..4');
  await expect(odds.answer).toContainText('61.74%');
});

test('Duel it lets the defender strike back, after the attacker', async ({ odds, page }) => {
  await odds.list('Pick Attacker').selectOption('Wizard');
  await odds.press('Duel it');
  const second = page.locator('fieldset').last();
  await expect(odds.box('Attacker', second)).toHaveValue('Skeleton');
  await expect(odds.box('Defender', second)).toHaveValue('Wizard');
  await expect(page.getByLabel('Both strike at once')).not.toBeChecked();
  await odds.expectFigures('82.96%', '17.04%', '4.37');
  await expect(odds.answer).toContainText('Wizard (first) against Skeleton (second)');
  await expect(odds.box("First's health")).toHaveAttribute('placeholder', '5');
  await expect(odds.box("Second's health")).toHaveAttribute('placeholder', '1');

  // The skeleton keeps its own health. It must not be wounded before the wizard is.
  await odds.box("First's health").fill('1');
  await expect(odds.answer).toContainText('29.81%');
  await odds.box("First's health").fill('');
  await odds.list('Pick Defender').first().selectOption('Dwarf');
  await expect(odds.answer).toContainText('Wizard (first) against Dwarf (second)');
  await expect(odds.box("Second's health")).toHaveAttribute('placeholder', '5');
});

test('Duel it tries each armour for the Ranger, and says why', async ({ odds, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await odds.press('Duel it');
  await odds.expectFigures('99.63%', '99.66%', '99.75%', '99.87%');
  await expect(odds.answer.locator('dt')).toHaveText([1, 2, 3, 4].map((n) => `armour ${n}`));
  const notice = page.getByText("The Ranger's armour is not known, so 1 to 4 are tried");
  await expect(notice).toBeInViewport();
  await odds.choose('Sweep');
  await expect(odds.answer.locator('dt').first()).toHaveText(/^Highest: armour 4 v \d$/);
  await odds.choose('Odds');
  await odds.box("Defender's armour").last().fill('2');
  await odds.expectFigures('99.66%', '0.34%', '2.26');
  await expect(notice).toBeHidden();
});

test('Duel it takes health from a roster, and otherwise offers some', async ({ odds, page }) => {
  const rule = program('input ATTACKER.POWER: 1\ninput DEFENDER.COVER: 0\noutput ATTACKER.POWER', {
    roster: 'Army',
    attacker: 'Ogre',
    defender: 'Imp',
  });
  const rows = [
    ['name', 'power', 'cover', 'health'],
    ['Ogre', '1', '0', '9'],
    ['Imp', '1', '0', '7'],
  ];
  // The button is pressed before the library has said which inputs the rule has.
  const release = await page.evaluateHandle(() => {
    const post = Reflect.get(Worker.prototype, 'postMessage') as (...words: unknown[]) => void;
    const held: (() => void)[] = [];
    Worker.prototype.postMessage = function (...words: unknown[]) {
      held.push(() => post.apply(this, words));
    };
    return () => {
      Worker.prototype.postMessage = post;
      for (const send of held) send();
    };
  });
  await odds.follow(linkTo(rule, {}, { Army: rows }));
  await odds.press('Duel it');
  await release.evaluate((sendAll) => sendAll());
  await odds.expectFigures('100%', '0%', '7.00');
  await odds.list('Kind of rule').last().selectOption('table');
  await odds.alert.getByRole('button', { name: /such as 5,3$/ }).click();
  await expect(odds.box("Second's health")).toHaveValue('3');

  await odds.follow(linkTo(rule, {}, { Army: rows.map((row) => row.slice(0, 3)) }));
  await odds.press('Duel it');
  await odds.expectFigures('100%', '0%', '3.00');
});

test('the first program can be duelled as it is', async ({ odds }) => {
  await odds.tab('Program');
  await expect(odds.answer).toContainText('Slain');
  await odds.press('Duel it');
  await expect(odds.answer).toContainText('First wins');
});

test('a fit and prices offer no sweep and no search', async ({ odds, page }) => {
  for (const view of ['fit', 'price']) {
    await odds.go(view);
    await expect(odds.answer).toContainText(view === 'fit' ? 'Distance' : 'Fair price');
    await expect(page.getByRole('radio', { name: /^(Sweep|Find)$/ })).toHaveCount(0);
  }
  await expect(page.getByRole('radio', { name: 'At least' })).toHaveCount(0);
});

for (const view of ['admiralty', 'convert']) {
  test(`the arcs of a pasted weapon are picked from a list in ${view}`, async ({ odds }) => {
    await odds.go(view);
    await odds.box('Weapon').fill('Fangs: 1-3/4-6/7-9, 1/4+/2/2 [AB][AC][AC]');
    const arcs = odds.list('Pick Arcs that fire');
    await expect(arcs.getByRole('option')).toHaveText(['(not set)', 'A', 'B', 'C']);
    await expect(odds.box('Arcs that fire')).toHaveAttribute('placeholder', 'all');
    // Each mount averages half a hit against shields of 3.
    await arcs.selectOption('B');
    await expect(odds.answer.locator('dd').first()).toHaveText('0.50');
    await arcs.selectOption('C');
    await expect(odds.answer.locator('dd').first()).toHaveText('1.00');
  });
}

test('an error stands by the side that it is about', async ({ odds, page }) => {
  await odds.press('Duel it');
  await expect(odds.answer).toContainText('armour 1');
  await odds.box("Defender's armour").last().fill('');
  await expect(page.locator('fieldset').last().getByRole('alert')).toContainText("Ranger's armour");
  await odds.go('convert');
  await odds.box('Weapon').fill('Fangs: RNG 9 / ROF many');
  await expect(odds.alert).toContainText('ROF');
});

for (const way of ['Compare it', 'Duel it', 'Simplify it']) {
  test(`${way} asks which of several results is meant`, async ({ odds }) => {
    await odds.go('nova');
    await expect(odds.answer).toContainText('Laser');
    await odds.press(way);
    await odds.group('Which result?').getByRole('button', { name: /PB/ }).click();
    await expect(odds.box('Result to use').first()).toHaveValue(/PB/);
    await expect(odds.answer).toContainText('Exact');
  });
}

test('a program with two outputs is offered the choice inside an analysis', async ({ odds }) => {
  await odds.go('fit');
  await odds.list('Kind of rule').selectOption('program');
  await odds.box('Dice program').fill('output d4 named "Small"\noutput d8 named "Large"');
  await odds.alert.getByRole('button', { name: /Large/ }).click();
  await expect(odds.answer).toContainText(/1d8\s*0%/);
  await odds.list('Pick Result to use').selectOption('Small');
  await expect(odds.answer).toContainText(/1d4\s*0%/);
});

test('a fitted rule is copied and compared', async ({ odds, page }) => {
  await odds.go('admiralty');
  await odds.press('Simplify it');
  await expect(page.getByRole('region', { name: 'Closest rules' })).toContainText(/2\s*7\.8\d%/);
  const fitted = page
    .getByRole('list', { name: 'Fitted rules' })
    .getByRole('listitem')
    .filter({ hasText: /^Roll 2d6/ })
    .first();
  const copy = await fitted.getByRole('button', { name: /^Copy/ }).getAttribute('aria-label');
  const expression = await odds.copied(copy ?? '');
  await fitted.getByRole('button', { name: /^Compare/ }).click();
  await expect(odds.box('Dice program')).toHaveText(expression);
  await expect(odds.answer).toContainText(/7\.8\d%/);
});

test('old against new', async ({ odds, page }) => {
  await odds.go('admiralty');
  await odds.press('Old against new');
  await odds.expectFigures('1.00', '1.00', '27.29%');
  await expect(page.getByText('6 - 4 - 3 - 2 - 2 - 1 - 1 - 1').first()).toBeVisible();
});

test('Duel it deals the output that the rule names for a fight', async ({ odds }) => {
  await odds.go('blades');
  await expect(odds.answer).toContainText('Exact');
  await odds.press('Duel it');
  await expect(odds.box('Result to use').first()).toHaveValue('Ticks');
  await expect(odds.answer).toContainText('First wins');
});

test('a swept duel draws who wins once', async ({ odds, page }) => {
  await odds.go('duel');
  await odds.choose('Sweep');
  await expect(odds.answer).toContainText('First wins by');
  await expect(page.locator('.pair')).toHaveCount(2);
  await expect(page.locator('.pair > div:first-child', { hasText: /first win/i })).toHaveCount(1);
});
