import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { messageOf } from '@/lib/base/errors';
import type { Settings } from '@/lib/base/settings';
import { plainText } from '@/lib/base/text';
import { askingOptions, type Client, flag, send, withApi } from './client';
import { openTerminal } from './terminal';

/** Long enough to read what was typed ahead, which has waited in the terminal. */
const TYPED_AHEAD_MS = 50;

const options = { ...askingOptions, schema: { type: 'string' }, json: flag, stream: flag } as const;

/** Standard input is read only where it is asked for, since a parent may leave it open. */
async function messageFrom(words: string[]): Promise<string> {
  if (!words.length && process.stdin.isTTY) throw new Error('Give a message: finbayes ask "How did AAPL do in 2022?"');
  const piped = !words.length || words.includes('-') ? plainText(await text(process.stdin)) : '';
  return [words.filter((word) => word !== '-').join(' '), piped].filter(Boolean).join('\n\n');
}

async function schemaFrom(given: string): Promise<unknown> {
  try {
    return JSON.parse(given.trimStart().startsWith('{') ? given : plainText(await readFile(given, 'utf8')));
  } catch (error) {
    throw new Error(`--schema must be a JSON Schema, or a file that holds one: ${messageOf(error)}`);
  }
}

async function prompt(signal: AbortSignal, question: string) {
  const terminal = openTerminal({ edits: false });
  await setTimeout(TYPED_AHEAD_MS);
  return terminal.answer(question, signal).finally(terminal.close);
}

export async function run(args: string[], settings: Settings): Promise<void> {
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const input = { message: await messageFrom(positionals), schema: values.schema && (await schemaFrom(values.schema)) };
  const live = !values.json && !values.schema && (values.stream ?? process.stdout.isTTY);
  async function ask(api: Client) {
    const turn = new AbortController();
    process.once('SIGINT', () => turn.abort());
    const accepted = await send(api, values, input, turn.signal);
    // Loaded while the model thinks.
    const { showTurn } = await import('./turn');
    process.exitCode = await showTurn(api, accepted.id, {
      live,
      json: values.json,
      prompt: process.stdin.isTTY ? prompt.bind(null, turn.signal) : undefined,
    });
  }
  await withApi(settings, ask, { worker: true });
}
