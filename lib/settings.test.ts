import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readSettings } from './settings';

test('by default it listens on loopback, and makes a token and a secret that last and that only their owner can read', () => {
  const home = mkdtempSync(join(tmpdir(), 'finbayes-settings-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const settings = readSettings({ FINBAYES_HOME: home, PORT: '', DATABASE_URL: '' });
  expect(settings).toMatchObject({ host: '127.0.0.1', port: 3000, databaseUrl: undefined, offline: false });
  expect(settings.token).toHaveLength(43);
  expect(settings.token).not.toBe(settings.secret);
  expect(readSettings({ FINBAYES_HOME: home })).toMatchObject({ token: settings.token, secret: settings.secret });
  expect(readdirSync(home).map((name) => [name, statSync(join(home, name)).mode & 0o077])).toEqual([
    ['secret', 0],
    ['token', 0],
  ]);
});
