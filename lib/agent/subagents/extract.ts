import { cut, wellFormed } from '@/lib/text';
import type { Scope } from '../scope';

const MAX_LENGTH = 6000;
const MAX_LENGTH_EACH = 2000;

/** The last words of the session before this run, without calls or results, for a child that must know what "that" is. */
export function extractOf({ session, run }: Scope): string {
  const { entries } = session.history;
  // A caller that keeps the conversation itself sends it as the preface.
  const preface = wellFormed(run.request.preface?.slice(-MAX_LENGTH) ?? '');
  const lines = preface ? [preface] : [];
  let room = MAX_LENGTH - preface.length;
  for (let index = entries.length - 1; index >= 0 && room > 0; index--) {
    const { seq = 0, message, facts } = entries[index] ?? {};
    const isSummary = seq === 0;
    const isSpoken = facts || isSummary || message?.role === 'assistant';
    if (!message || message.role === 'system' || !isSpoken || seq >= (run.asked[0]?.seq ?? 0)) continue;
    const words = message.content.map((part) => (part.type === 'text' ? part.text : '')).join('');
    const line = cut(words.slice(facts?.length).trim(), Math.min(room, MAX_LENGTH_EACH));
    if (!line) continue;
    room -= line.length;
    lines.unshift(`${isSummary ? 'summary' : message.role}: ${line}`);
  }
  return lines.join('\n\n');
}
