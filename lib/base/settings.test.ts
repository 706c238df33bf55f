import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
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

test.each(['token', 'secret'])('a %s that could not be kept out of the log is refused', (name) => {
  const home = mkdtempSync(join(tmpdir(), 'finbayes-settings-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const given = (value) => readSettings({ FINBAYES_HOME: home, [`FINBAYES_${name.toUpperCase()}`]: value });
  for (const value of ['12345678901234567890', 'padded            ', 'short']) {
    expect(() => given(value)).toThrow('16 characters, with a letter');
    writeFileSync(join(home, name), value);
    expect(() => given(undefined)).toThrow(join(home, name));
  }
  const phrase = '床前明月光疑是地上霜举头望明月低头思故乡';
  expect(given(phrase).secrets.redact(`It is ${phrase}.`)).toBe('It is [secret].');
});
