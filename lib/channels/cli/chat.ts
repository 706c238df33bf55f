import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { messageOf } from '@/lib/errors';
import type { Accepted } from '@/lib/sessions/submit';
import type { Settings } from '@/lib/settings';
import { askingOptions, send, stop } from './asking';
import { type Client, withApi } from './client';
import { note } from './screen';
import { showTurn } from './turn';

export async function run(args: string[], settings: Settings): Promise<void> {
  const { values } = parseArgs({ args, options: askingOptions });

  async function chat(api: Client) {
    const terminal = createInterface({ input: process.stdin, output: process.stderr });
    const lines = terminal[Symbol.asyncIterator]();
    let isOpen = true;
    let underWay: Accepted | undefined;
    terminal.on('close', () => {
      isOpen = false;
    });
    terminal.on('SIGINT', () => (underWay ? stop(api, underWay) : terminal.close()));

    /** Undefined at the end of the input. */
    async function read(question: string): Promise<string | undefined> {
      terminal.setPrompt(question);
      if (isOpen) terminal.prompt();
      return (await lines.next()).value;
    }

    note('Ask anything. /new starts another chat, Ctrl-C stops an answer, and Ctrl-D leaves.');
    for (let line = await read('> '); line !== undefined; line = await read('> ')) {
      if (line.trim() === '/new') values.session = undefined;
      if (line.trim() === '/new' || !line.trim()) continue;
      try {
        underWay = await send(api, values, { message: line });
        values.session = underWay.sessionId;
        await showTurn(api, underWay.id, { live: true, prompt: async (question) => (await read(question)) ?? '' });
      } catch (error) {
        note(messageOf(error));
      }
      underWay = undefined;
    }
    if (values.session) note(`To go on: finbayes chat --session ${values.session}`);
  }
  await withApi(settings, chat, { worker: true });
}
