import type { LanguageModelV4Message } from '@ai-sdk/provider';
import type { ContextUse } from '@/lib/log/events';
import type { SessionState } from '../session-state';
import type { Entry } from './history';
import { wordsOf } from './messages';

const BYTES_PER_TOKEN = 4;
const BYTES_AROUND_PART = 40;

// Messages are replaced, never changed, so each is measured once.
const sizes = new WeakMap<LanguageModelV4Message, number>();

function bytesOf({ message }: Entry): number {
  let bytes = sizes.get(message);
  if (bytes === undefined) {
    const reasoning = message.role === 'assistant' ? message.content.filter((part) => part.type === 'reasoning') : [];
    const text = wordsOf(message) + reasoning.map((part) => part.text).join('');
    bytes = Buffer.byteLength(text) + BYTES_AROUND_PART * message.content.length;
    sizes.set(message, bytes);
  }
  return bytes;
}

/** An estimate: four bytes a token, corrected by what the provider counted for the session's last request. */
export const tokensIn = (session: SessionState, bytes: number): number =>
  Math.ceil((bytes / BYTES_PER_TOKEN) * session.tokenScale);

export const bytesFor = (session: SessionState, tokens: number): number =>
  Math.floor((tokens * BYTES_PER_TOKEN) / session.tokenScale);

export const tokensOfEntries = (session: SessionState, entries: Entry[]): number =>
  tokensIn(
    session,
    entries.reduce((total, entry) => total + bytesOf(entry), 0),
  );

export function measureContext(
  session: SessionState,
  fixed: { instructions: number; tools: number; window: number },
): ContextUse {
  const { layers, entries } = session.history;
  const ofText = (text = '') => tokensIn(session, Buffer.byteLength(text));
  const facts = tokensIn(
    session,
    entries.reduce((total, entry) => total + (entry.facts?.length ?? 0), 0),
  );
  return {
    resident: tokensIn(session, fixed.instructions),
    tools: tokensIn(session, fixed.tools),
    skills: ofText(layers.get('skills')?.frozen),
    memory: ofText(layers.get('memory')?.frozen),
    facts,
    conversation: tokensOfEntries(session, entries) - facts,
    window: fixed.window,
  };
}
