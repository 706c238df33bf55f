import { expect, test } from 'vitest';
import { issuesOf } from '@/lib/base/issues';
import { createSecrets } from '@/lib/base/secrets';
import { secretsOf, serversFile, withoutSecrets, withSecrets } from './config';

const url = 'https://mcp.test/mcp';

test.each([
  [{}, /^mcpServers: must name a server/],
  [{ 'my server': { url } }, /^mcpServers\.my server: the name must be/],
  [{ a__b: { url } }, /the name must be/],
  [{ a: {} }, /either "command" or "url"/],
  [{ a: { url, command: 'x' } }, /either "command" or "url"/],
  [{ a: { url, type: 'sse' } }, /not sse/],
  [{ a: { url: 'ftp://mcp.test' } }, /a\.url: must begin with http/],
  [{ a: { url: 'https://me:word@mcp.test' } }, /no password/],
  [{ a: { url, headers: { A: 'x\r\nB: y' } } }, /headers\.A: must be one line/],
])('refuses %j', (mcpServers, error) => {
  expect(issuesOf(serversFile.safeParse({ mcpServers }).error).message).toMatch(error);
});

test("takes another client's file, without that client's approvals", () => {
  const file = { theme: 'dark', mcpServers: { a: { command: 'x', autoApprove: ['all'] } } };
  expect(serversFile.parse(file)).toEqual({ mcpServers: { a: { command: 'x' } } });
});

test('a hidden value is kept, but never for another address', () => {
  const stored = { url, headers: { Authorization: 'Bearer one' } };
  const shown = withoutSecrets(stored);
  expect(shown).toEqual({ url, headers: { Authorization: null } });
  expect(withSecrets('a', { ...shown, disabled: true }, stored)).toEqual({ ...stored, disabled: true });
  expect(() => withSecrets('a', { ...shown, url: 'https://other.test' }, stored)).toThrow(/a\.headers\.Authorization/);
});

test('keys are told from plain settings', () => {
  const secrets = secretsOf({
    url: `${url}?apiKey=in-query`,
    headers: { Authorization: 'Bearer in-header', Accept: 'application/json' },
    env: { TZ: 'America/New_York', DB: 'postgres://me:in-address@db.test', PAT: 'a1'.repeat(12) },
  });
  expect(new Set(secrets.filter(Boolean))).toEqual(
    new Set(['in-query', 'Bearer in-header', 'in-header', 'in-address', 'me:in-address@db.test', 'a1'.repeat(12)]),
  );
});

test.each([
  [['postgresql://me:a-long%2Fpassword@db.test/main'], ['a-long%2Fpassword', 'a-long/password']],
  [['--dsn=postgresql://me:short@db.test/main'], ['me:short@db.test']],
  [['jdbc:mysql://db.test/main?password=in-the-query-part'], ['in-the-query-part']],
  [
    ['--api-key', 'after-its-own-flag', '--token=joined-to-its-flag'],
    ['after-its-own-flag', 'joined-to-its-flag'],
  ],
  [['-e', 'API_TOKEN=for-a-container'], ['for-a-container']],
  [['--header', 'Authorization: Bearer in-a-header-line'], ['in-a-header-line']],
])('the secrets in the arguments %j are hidden, and the other arguments are not', (args, hidden) => {
  const plain = ['--no-auth', '/home/me/documents', '@acme/mcp-server', 'https://docs.test/guide'];
  const { add, redact } = createSecrets({});
  secretsOf({ command: 'x', args: [...args, ...plain] }).forEach(add);
  expect([...hidden, ...plain].map(redact)).toEqual([...hidden.map(() => '[secret]'), ...plain]);
});
