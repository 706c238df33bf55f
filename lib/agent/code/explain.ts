import { cut } from '@/lib/text';
import { LIMITS } from './limits';

/** Whatever the script threw. The engine throws null when it has no memory left to make an error. */
export type Thrown = { name?: unknown; message?: unknown; stack?: unknown } | string | number | boolean | null;

const OUT_OF_MEMORY = `The code passed its memory limit of ${LIMITS.memoryMegabytes} MB. Keep less at a time.`;

const HINTS: [RegExp, string][] = [
  [/^InternalError: (out of memory|string too long|memory access)/, OUT_OF_MEMORY],
  [
    /^\w+: (stack overflow|Maximum call stack)/,
    'The code passed its stack limit. Use a loop in place of deep recursion.',
  ],
  [
    /'?\b(fetch|require|process|setTimeout|setInterval|Buffer|URL|Intl)'? is not defined|could not load module/,
    'This is plain JavaScript with no network, files, timers or modules. Only `tools` and `console` are added.',
  ],
  [/^SyntaxError/, 'The code is the body of an async function in JavaScript: no types, imports or Markdown fences.'],
];

/** The error, the line of the script that it came from, and a hint where there is one. */
export function explain(thrown: Thrown, code: string): string {
  if (thrown === null) return `The code threw null, as the engine does when it is out of memory. ${OUT_OF_MEMORY}`;
  if (typeof thrown !== 'object' || !thrown.message) return `The code threw ${cut(JSON.stringify(thrown), 1000)}`;
  const error = cut(`${thrown.name ?? 'Error'}: ${thrown.message}`, 2000);
  // The wrapper takes the first line.
  const number = Number(/\bcode:(\d+)/.exec(String(thrown.stack))?.[1]) - 1;
  const line = code.split('\n')[number - 1];
  const place = line && `Line ${number}: ${cut(line.trim(), 200)}`;
  const hint = HINTS.find(([pattern]) => pattern.test(error))?.[1];
  return [error, place, hint].filter(Boolean).join('\n');
}
