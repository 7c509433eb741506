import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests',
  outputDir: 'build/test-results',
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  // These only end a test that has failed, so they allow for a very busy machine.
  timeout: 300_000,
  expect: { timeout: 120_000 },
  projects: [
    { name: 'test', testMatch: '*.spec.ts' },
    { name: 'bench', testMatch: '*.bench.ts', fullyParallel: false },
  ],
  use: {
    viewport: { width: 1280, height: 800 },
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: { executablePath: process.env.CHROMIUM, args: ['--disable-quic'] },
  },
});
