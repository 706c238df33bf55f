import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { request } from 'undici';
import { PASSPHRASE_HEADER } from '@/lib/backup/format';
import type { Client } from './client';
import { refusal } from './client';

/** Shows nothing of what is typed. Empty where there is nobody to ask. */
export async function askPassphrase(question: string): Promise<string> {
  const { stdin, stderr } = process;
  if (!stdin.isTTY || !stderr.isTTY) return '';
  const terminal = createInterface({ input: stdin, terminal: true }).on('SIGINT', () => process.exit(130));
  stderr.write(question);
  const typed = await new Promise<string>((resolve) => terminal.once('line', resolve).once('close', () => resolve('')));
  terminal.close();
  stderr.write('\n');
  return typed;
}

/** A GET, or a POST of `body`, that may take any time. `fetch` gives up after five minutes, and keeps what it sends. */
export async function transfer({ url, ...client }: Client, path: string, passphrase: string, body?: Readable) {
  const method = body ? 'POST' : 'GET';
  const headers = { ...client.headers, [PASSPHRASE_HEADER]: encodeURIComponent(passphrase) };
  const answer = await request(`${url}/api/v1${path}`, { method, headers, body, headersTimeout: 0, bodyTimeout: 0 });
  if (answer.statusCode === 200) return answer.body;
  throw refusal(url, answer.statusCode, await answer.body.text());
}
