import { createInterface } from 'node:readline';

const MARK_PASTES = { on: '\u001b[?2004h', off: '\u001b[?2004l' };

/** Lines from standard input. With `edits`, they can be edited and recalled, and Ctrl-C reaches only `onInterrupt`. */
export function openTerminal({ edits }: { edits: boolean }) {
  const { stdin, stderr } = process;
  const terminal = createInterface({ input: stdin, output: stderr, terminal: edits });
  const lines: string[] = [];
  const pasted: string[] = [];
  let [isOpen, isPasting, changed] = [!stdin.readableEnded, false, () => {}];

  if (edits) {
    stderr.write(MARK_PASTES.on);
    process.once('exit', () => stderr.write(MARK_PASTES.off));
    stdin.on('keypress', (_, { name }) => {
      if (name === 'paste-start' || name === 'paste-end') isPasting = name === 'paste-start';
    });
  }
  // A line break inside a paste sends nothing.
  terminal.on('line', (line) => {
    pasted.push(line);
    if (!isPasting) lines.push(pasted.splice(0).join('\n'));
    changed();
  });
  terminal.on('close', () => {
    isOpen = false;
    changed();
  });

  async function take(question: string, place: number, signal?: AbortSignal): Promise<string | undefined> {
    terminal.setPrompt(question);
    if (isOpen) terminal.prompt(true);
    signal?.addEventListener('abort', () => changed());
    while (lines.length <= place && isOpen && !signal?.aborted) {
      await new Promise<void>((resolve) => {
        changed = resolve;
      });
    }
    if (lines.length > place) return lines.splice(place, 1)[0];
    if (isOpen && edits) terminal.write(null, { ctrl: true, name: 'u' });
    if (stdin.isTTY) stderr.write('\n');
    return undefined;
  }

  return {
    /** Undefined at the end of the input. */
    read: (question: string) => take(question, 0),
    /** What a person typed before they saw the question is no answer to it. The end of the input is an empty one. */
    async answer(question: string, signal: AbortSignal): Promise<string | undefined> {
      const line = await take(question, stdin.isTTY ? lines.length : 0, signal);
      return signal.aborted ? undefined : (line ?? '');
    },
    onInterrupt: (listener: () => void) => terminal.on('SIGINT', listener),
    close: () => terminal.close(),
  };
}
