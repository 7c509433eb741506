// Each test gets its own plain static host, with the page on a sub-path, and fails if the page
// throws, breaks its content security policy or asks any other host for anything.
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { deflateSync, inflateSync } from 'node:zlib';
import { type Rows, type Rule, type Screen, screenOf } from '../src/state/screen';
import { Host } from './host';

/** Ranger v Skeleton: 2148 + 2202, 2232 and 1194 of 7776 rolls. */
export const FIRST_ANSWER = ['55.94%', '28.70%', '15.35%', '1.32'];

export class Calculator {
  constructor(
    readonly page: Page,
    readonly host: Host,
  ) {}

  async tab(name: string): Promise<void> {
    await this.page.getByRole('navigation').getByRole('button', { name }).click();
  }

  /** Opens a view by the name that it has in an address, such as "nova" or "duel". */
  async go(view: string): Promise<void> {
    await this.follow(`#${view}`);
  }

  /** Ends when the link has opened, so that the next step cannot act on the view before it. */
  async follow(fragment: string): Promise<void> {
    await this.enter(fragment);
    await this.page.waitForFunction(() => history.state !== null);
  }

  /** Enters an address that may be refused, or be slow to open. */
  async enter(fragment: string): Promise<void> {
    await this.page.goto(this.host.address + fragment);
  }

  async choose(name: string): Promise<void> {
    await this.page.getByRole('radio', { name, exact: true }).click();
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole('button', { name, exact: true }).first().click();
  }

  box(name: string, within: Locator | Page = this.page): Locator {
    return within.getByRole('textbox', { name, exact: true });
  }

  list(name: string, within: Locator | Page = this.page): Locator {
    return within.getByRole('combobox', { name, exact: true });
  }

  group(name: string): Locator {
    return this.page.getByRole('group', { name, exact: true });
  }

  async program(text: string): Promise<void> {
    await this.tab('Program');
    await this.box('Dice program').fill(text);
  }

  get answer(): Locator {
    return this.page.getByRole('region', { name: 'Answer', exact: true });
  }

  get alert(): Locator {
    return this.page.getByRole('alert');
  }

  async expectFigures(...figures: string[]): Promise<void> {
    await expect(this.answer.locator('dl:not([inert]) dd')).toHaveText(figures);
  }

  async expectRow(...cells: string[]): Promise<void> {
    await expect(
      this.page.getByRole('row', { name: cells.join(' '), exact: true }).first(),
    ).toBeVisible();
  }

  async downloaded(button: Locator): Promise<Buffer> {
    const download = this.page.waitForEvent('download');
    await button.click();
    return readFile(await (await download).path());
  }

  saved(format: string, card: Locator | Page = this.page): Promise<Buffer> {
    return this.downloaded(card.getByRole('button', { name: `Save as ${format}` }).first());
  }

  async copied(button: string): Promise<string> {
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await this.page.evaluate(() => navigator.clipboard.writeText(''));
    await this.press(button);
    await expect.poll(read).not.toBe('');
    return read();
  }

  async paste(into: Locator, text: string): Promise<void> {
    await this.page.evaluate((held) => navigator.clipboard.writeText(held), text);
    await into.press('ControlOrMeta+V');
  }

  async open(button: string, name: string, buffer: Buffer): Promise<void> {
    await this.page.getByLabel(button).setInputFiles({ name, mimeType: 'text/plain', buffer });
  }
}

export const test = base.extend<{ odds: Calculator }>({
  odds: [
    async ({ page, context }, use) => {
      const host = await Host.start();
      const faults: string[] = [];
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      context.on('request', (request) => {
        if (/^http/.test(request.url()) && !request.url().startsWith(host.address))
          faults.push(request.url());
      });

      await page.goto(host.address);
      await page.getByRole('navigation').waitFor();
      await use(new Calculator(page, host));
      host.close();
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

/** What the oddsmith command prints. */
export function command(...words: string[]): string {
  return execFileSync('../build/oddsmith', words, { encoding: 'utf8', stdio: 'pipe' });
}

/** A link's fragment, made by the documented recipe and not by the page's own code. */
export function fragment(held: unknown, version = 2): string {
  return `#${version}.${deflateSync(JSON.stringify(held)).toString('base64url')}`;
}

/** The JSON that a link holds. */
export function unpacked(link: string): string {
  return String(inflateSync(Buffer.from(link.replace(/.*#\d+\./, ''), 'base64url')));
}

export function linkTo(
  rule: Rule,
  part: Partial<Screen> = {},
  rosters: Record<string, Rows> = {},
): string {
  return fragment({ view: rule.kind, screens: { [rule.kind]: screenOf(rule, part) }, rosters });
}

export { expect };
