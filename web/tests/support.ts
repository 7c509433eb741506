// Each test gets its own plain static host, with the page on a sub-path, and fails if the page
// throws, breaks its content security policy or asks any other host for anything.
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { deflateSync } from 'node:zlib';
import type { Panel, ViewName } from '../src/state';

const FOLDER = '/club/dice/';
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

export class Calculator {
  constructor(
    readonly page: Page,
    readonly address: string,
    readonly closeHost: () => void,
    /** Files that the host serves in place of those built. */
    readonly replaced: Map<string, string>,
  ) {}

  async go(view: string, mode?: string): Promise<void> {
    await this.page.getByRole('navigation').getByRole('button', { name: view }).click();
    if (mode) await this.choose(mode);
  }

  async choose(name: string): Promise<void> {
    await this.page.getByRole('radio', { name, exact: true }).check();
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole('button', { name, exact: true }).first().click();
  }

  box(name: string): Locator {
    return this.page.getByRole('textbox', { name, exact: true });
  }

  async program(text: string): Promise<void> {
    await this.go('Program');
    await this.box('Dice program').fill(text);
  }

  get answer(): Locator {
    return this.page.getByRole('region', { name: 'Answer', exact: true });
  }

  async expectFigures(...figures: string[]): Promise<void> {
    await expect(this.answer.locator('dl:not([inert]) dd')).toHaveText(figures);
  }

  async expectRow(...cells: string[]): Promise<void> {
    await expect(
      this.page.getByRole('row', { name: cells.join(' '), exact: true }).first(),
    ).toBeVisible();
  }

  async saved(format: string, card: Locator | Page = this.page): Promise<Buffer> {
    const download = this.page.waitForEvent('download');
    await card
      .getByRole('button', { name: `Save as ${format}` })
      .first()
      .click();
    return readFile(await (await download).path());
  }

  async copied(button: string): Promise<string> {
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await this.page.evaluate(() => navigator.clipboard.writeText(''));
    await this.press(button);
    await expect.poll(read).not.toBe('');
    return read();
  }

  async open(button: string, name: string, buffer: Buffer): Promise<void> {
    await this.page.getByLabel(button).setInputFiles({ name, mimeType: 'text/plain', buffer });
  }
}

export const test = base.extend<{ odds: Calculator }>({
  odds: [
    async ({ page, context }, use) => {
      const replaced = new Map<string, string>();
      const host = createServer(({ url = '' }, response) => {
        const file = url.startsWith(FOLDER) ? url.slice(FOLDER.length) || 'index.html' : 'missing';
        readFile(`dist/${file}`).then(
          (body) =>
            response
              .setHeader('Content-Type', TYPES[extname(file)] ?? 'application/octet-stream')
              .end(replaced.get(file) ?? body),
          () => response.writeHead(404).end(),
        );
      });
      await new Promise<void>((listening) => host.listen(0, '127.0.0.1', listening));
      const address = `http://127.0.0.1:${(host.address() as AddressInfo).port}${FOLDER}`;
      const closeHost = () => {
        host.close(); // Gives nothing to chain on in Node.js 18.
        host.closeAllConnections();
      };

      const faults: string[] = [];
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      context.on('request', (request) => {
        if (/^http/.test(request.url()) && !request.url().startsWith(address))
          faults.push(request.url());
      });

      await page.goto(address);
      await use(new Calculator(page, address, closeHost, replaced));
      closeHost();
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
export function fragment(state: unknown): string {
  return `#1.${deflateSync(JSON.stringify(state)).toString('base64url')}`;
}

export function linkTo(view: ViewName, part: Partial<Panel>): string {
  const panel = { mode: '', show: 'exactly', measure: '', options: {}, ...part };
  return fragment({ view, panels: { [view]: panel } });
}

export { expect };
