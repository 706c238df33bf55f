import { parseArgs } from 'node:util';
import { messageOf } from '@/lib/base/errors';
import type { Settings } from '@/lib/base/settings';
import { askingOptions, type Connect, send, withConnector } from './client';
import { note } from './screen';
import { openTerminal } from './terminal';
import { showTurn } from './turn';

export async function run(args: string[], settings: Settings): Promise<void> {
  const { values } = parseArgs({ args, options: askingOptions });

  async function chat(connect: Connect) {
    const terminal = openTerminal({ edits: process.stdin.isTTY && process.stderr.isTTY });
    let turn: AbortController | undefined;
    // A second Ctrl-C gives up the terminal, so that a third ends a turn whose server does not answer.
    terminal.onInterrupt(() => (turn && !turn.signal.aborted ? turn.abort() : terminal.close()));

    note('Ask anything. /new starts another chat, Ctrl-C stops an answer, and Ctrl-D leaves.');
    for (let line = await terminal.read('> '); line !== undefined; line = await terminal.read('> ')) {
      if (line.trim() === '/new') values.session = undefined;
      if (line.trim() === '/new' || !line.trim()) continue;
      turn = new AbortController();
      const { signal } = turn;
      try {
        const message = line;
        await connect(async (api) => {
          const { id, sessionId } = await send(api, values, { message }, signal);
          values.session = sessionId;
          await showTurn(api, id, { live: true, prompt: (question) => terminal.answer(question, signal) });
        });
      } catch (error) {
        note(messageOf(error));
      }
      turn = undefined;
    }
    if (values.session) note(`To go on: finbayes chat --session ${values.session}`);
  }
  await withConnector(settings, chat, { worker: true });
}
