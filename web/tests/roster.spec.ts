// The roster's grid, and the views that share it.
import { zipSync } from 'fflate';
import { type Calculator, expect, test } from './support';

const ROSTER = 'name,dice,armour,table\nScout,3,2,hero\nSkeleton,2,2,skeleton\n';

async function pasteRoster(odds: Calculator, text: string): Promise<void> {
  await odds.list('Roster').first().selectOption('New roster…');
  await odds.paste(odds.box('Heading 1'), text.replaceAll(',', '\t'));
  await expect(odds.box('Row 2, name')).toHaveValue('Scout');
}

type Sheet = (string | number)[][];

function sheetXml(rows: Sheet): string {
  const cell = (value: string | number, place: string) =>
    typeof value === 'number'
      ? `<c r="${place}"><v>${value}</v></c>`
      : value.startsWith('#')
        ? `<c r="${place}" t="e"><f>1/0</f><v>${value}</v></c>`
        : `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const lines = rows.map(
    (row, y) =>
      `<row r="${y + 1}">${row.map((value, x) => cell(value, `${'ABCDEF'.charAt(x)}${y + 1}`)).join('')}</row>`,
  );
  return `<worksheet><sheetData>${lines.join('')}</sheetData></worksheet>`;
}

/** The least that a spreadsheet program would save. */
function workbook(...sheets: Sheet[]): Buffer {
  const relationships = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const each = (xml: (number: number) => string) => sheets.map((_, at) => xml(at + 1)).join('');
  const files = {
    'xl/workbook.xml': `<workbook xmlns:r="${relationships}"><sheets>${each((n) => `<sheet name="Sheet ${n}" sheetId="${n}" r:id="id${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((n) => `<Relationship Id="id${n}" Type="${relationships}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}</Relationships>`,
    ...Object.fromEntries(
      sheets.map((rows, at) => [`xl/worksheets/sheet${at + 1}.xml`, sheetXml(rows)]),
    ),
  };
  return Buffer.from(
    zipSync(
      Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, Buffer.from(xml)])),
    ),
  );
}

test('units are pasted and typed, and the answer follows', async ({ odds, page }) => {
  await pasteRoster(odds, ROSTER);
  await odds.list('Pick Attacker').selectOption('Scout');
  await expect(odds.answer).toContainText(/Scout v Skeleton.*15\.35%/);
  await odds.box('Row 2, dice').fill('4');
  await expect(odds.answer).toContainText('37.99%');

  await odds.box('Row 3, name').press('Enter');
  for (const cell of ['Ogre', '5', '1', 'hero']) {
    await page.keyboard.type(cell);
    await page.keyboard.press('Tab');
  }
  await odds.list('Pick Attacker').selectOption('Ogre');
  await expect(odds.answer).toContainText('59.43%');
  await odds.box('Row 4, dice').fill('many');
  await expect(odds.alert).toContainText(/Line 4.*many/);
  await expect(page.locator('.faulty input').first()).toHaveValue('Ogre');
});

test('a grid starts a roster that works as it is', async ({ odds, page }) => {
  await odds.go('40k');
  await odds.choose('Grid');
  await expect(page.getByRole('rowheader', { name: 'Unit B' }).first()).toBeVisible();
  await expect(odds.answer.locator('dt')).toHaveText(['The same for all']);
  await expect(odds.alert).toBeHidden();
});

test('a grid from a roster, however it was saved', async ({ odds, page }) => {
  await odds.choose('Grid');
  await pasteRoster(odds, ROSTER);
  await page.getByLabel('Figure in the grid').selectOption('destroyed');
  const named = (name: string) => ROSTER.replace('Scout', `Élan ${name}`);
  const cells = named('xlsx')
    .trim()
    .split('\n')
    .map((line) => line.split(',').map((cell) => Number(cell) || cell));
  const savings = {
    csv: Buffer.from(
      `\uFEFFMy army\r\n\r\n${named('csv').replaceAll(',', ';').replaceAll('\n', '\r\n')}`,
    ),
    tsv: Buffer.from(named('tsv').replaceAll(',', '\t')),
    xlsx: workbook([['Notes'], ['Updated', 'in spring']], [['My army'], [], ...cells]),
  };
  for (const [extension, buffer] of Object.entries(savings)) {
    await odds.open('Open CSV or .xlsx', `army.${extension}`, buffer);
    await expect(
      page.getByRole('row', { name: new RegExp(`^Élan ${extension} .*15.35%`) }),
    ).toBeVisible();
  }
});

test('a file that is no roster gets its cause, and replaces nothing', async ({ odds }) => {
  await pasteRoster(odds, ROSTER);
  const files: [string, Buffer, string][] = [
    ['army.csv', Buffer.from(ROSTER.replace('Scout', 'Élan'), 'latin1'), 'not UTF-8'],
    ['army.csv', Buffer.from(`${ROSTER}Ogre,4,2,"big\nImp,2,1,hero`), 'quot'],
    ['army.xlsx', Buffer.from(ROSTER), 'could not be read'],
    ['army.csv', Buffer.from(''), 'army.csv is empty'],
    ['blank.csv', Buffer.from(',,\r\n'), 'blank.csv is empty'],
    ['army.ods', Buffer.from('PK'), 'Save it as .xlsx'],
  ];
  for (const [name, buffer, cause] of files) {
    await odds.open('Open CSV or .xlsx', name, buffer);
    await expect(odds.alert).toContainText(cause);
  }
  await expect(odds.box('Row 2, name')).toHaveValue('Scout');
});

test("a workbook's cell with an error is not taken for an empty one", async ({ odds }) => {
  await pasteRoster(odds, ROSTER);
  const rows = [
    ['name', 'dice', 'armour', 'attack'],
    ['Ranger', 3, 2, '#DIV/0!'],
  ];
  await odds.open('Open CSV or .xlsx', 'army.XLSX', workbook(rows));
  await expect(odds.alert).toContainText(/Line 2.*#DIV\/0!/);
});

test('pasted cells keep their places, their gaps and their commas', async ({ odds }) => {
  await pasteRoster(odds, `${ROSTER}Ogre,4,2,hero\n`.replaceAll('\n', '\r'));
  await odds.paste(odds.box('Row 2, table'), '0=miss,2=hit\r\n\r\nskeleton\r\n');
  await expect(odds.box('Row 2, table')).toHaveValue('0=miss,2=hit');
  await expect(odds.box('Row 3, table')).toHaveValue('');
  await expect(odds.box('Row 4, table')).toHaveValue('skeleton');
  await odds.paste(odds.box('Row 3, name'), 'Orc, big\nImp');
  await expect(odds.box('Row 3, name')).toHaveValue('Orc, big');
  await expect(odds.box('Row 3, dice')).toHaveValue('2');
  await odds.paste(odds.box('Row 5, name'), 'Elf,3,1,hero\rRat,1,0,hero');
  await expect(odds.box('Row 6, armour')).toHaveValue('0');
});

test('in a duel the roster reaches both sides', async ({ odds, page }) => {
  await odds.list('Pick Attacker').selectOption('Wizard');
  await odds.press('Duel it');
  await expect(odds.answer).toContainText('First wins');
  await pasteRoster(odds, ROSTER);
  await odds.list('Pick Attacker').first().selectOption('Scout');
  await expect(page.locator('.cards:not([inert])')).toContainText('Skeleton v Scout');
  await expect(odds.alert).toBeHidden();
});

test('a roster is renamed, exported and deleted', async ({ odds, page }) => {
  await pasteRoster(odds, `${ROSTER}=Ogre,4,2,hero\n`);
  await odds.list('Pick Attacker').selectOption('Scout');
  await odds.box("Roster's name").fill('Warband');
  await page.keyboard.press('Enter');
  await expect(odds.list('Roster')).toHaveValue('Warband');
  await odds.tab('Saved');
  const file = await odds.downloaded(page.getByRole('button', { name: 'Export Warband' }));
  expect(String(file)).toBe(`\uFEFF${ROSTER}'=Ogre,4,2,hero\n`);
  await odds.press('Delete Warband');
  await odds.press('Undo');
  await odds.tab('Games');
  await expect(odds.answer).toContainText(/Scout v Skeleton.*15\.35%/);
});
