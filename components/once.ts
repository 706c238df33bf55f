// One action of a person is one request, and the server acts on it once. Every write passes here, by way of `api`.
import { read, store } from './storage';

/** The usual limit of a double click. */
const REPEAT_MS = 500;

let press: { target: EventTarget | null; at: number; wrote: boolean } | undefined;

function onPress(event: Event, isRepeat: boolean) {
  if (isRepeat && press?.wrote) {
    event.preventDefault();
    event.stopImmediatePropagation();
    press.at = event.timeStamp;
  } else press = { target: event.target, at: event.timeStamp, wrote: false };
}

/**
 * Drops the rest of a double click, or of a bouncing or held Enter, once it has written. Disabling the button is not
 * enough: a quick server has answered by the second click, and another row's button may have moved under the pointer.
 */
export function ignoreRepeatedPresses(signal: AbortSignal): void {
  const first = { capture: true, signal };
  function onKeyDown(event: KeyboardEvent) {
    const isAgain = press?.target === event.target && event.timeStamp - press.at < REPEAT_MS;
    onPress(event, event.key === 'Enter' && (event.repeat || isAgain));
  }
  // A click that a key caused has the count 0, and belongs to that key's press.
  addEventListener('click', (event) => event.detail && onPress(event, event.detail > 1), first);
  addEventListener('keydown', onKeyDown, first);
  addEventListener('input', (event) => onPress(event, false), first);
}

/** FNV-1a. A body may be large or hold a secret, and `crypto.subtle` is missing on plain HTTP. */
function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return String(hash);
}

// `crypto.randomUUID` is missing on plain HTTP too, which is how a phone reaches a server at home.
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** A write repeats the last one to its `target` if it has the same `content`. */
export type Write = { target: string; content: string };

const inFlight = new Map<string, { content: string; reply: Promise<unknown> }>();

/**
 * A repeat of a write that is under way shares its reply. A repeat of one that failed gets the same idempotency key,
 * also after a reload, since the server may have acted and only its reply been lost.
 */
export function once<Result>(
  { target, content }: Write,
  send: (key: string) => Promise<Result>,
  isFinal: (error: unknown) => boolean,
): Promise<Result> {
  const cause = press;
  if (cause) cause.wrote = true;
  const earlier = inFlight.get(target);
  if (earlier?.content === content) return earlier.reply as Promise<Result>;

  const name = `finbayes-unconfirmed-${target}`;
  const hash = hashOf(content);
  const unconfirmed = read('sessionStorage', name);
  const key = unconfirmed.startsWith(`${hash}:`) ? unconfirmed : `${hash}:${randomKey()}`;
  store('sessionStorage', name, key);

  const reply = send(key.slice(hash.length + 1));
  inFlight.set(target, { content, reply });
  function settle(isConfirmed: boolean) {
    if (inFlight.get(target)?.reply !== reply) return;
    inFlight.delete(target);
    if (isConfirmed) store('sessionStorage', name, '');
  }
  reply.then(
    () => settle(true),
    (error) => {
      if (cause) cause.wrote = false;
      settle(isFinal(error));
    },
  );
  return reply;
}
