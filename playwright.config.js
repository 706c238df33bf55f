import { defineConfig } from '@playwright/test';
import { findChromium } from './testing/programs.js';

export default defineConfig({
  testDir: 'e2e',
  testMatch: process.env.MEASURE ? '*.measure.ts' : '*.spec.ts',
  forbidOnly: Boolean(process.env.CI),
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  // Each worker runs a server with a database of its own.
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    locale: 'en-US',
    trace: 'on-first-retry',
    launchOptions: {
      executablePath: findChromium(),
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
      ],
    },
  },
});
