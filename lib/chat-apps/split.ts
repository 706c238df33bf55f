import { cut } from '@/lib/base/text';

const BREAKS = ['\n\n', '\n', '. ', '。', ' '];

/** Parts of at most `limit` UTF-16 units. Each ends at the widest break that leaves it at least half full. */
export function split(text: string, limit: number): string[] {
  const parts: string[] = [];
  for (let rest = text.trim(); rest; ) {
    const most = cut(rest, limit);
    const mark = most !== rest && BREAKS.find((each) => most.lastIndexOf(each) >= limit / 2);
    const end = mark ? most.lastIndexOf(mark) + mark.length : most.length;
    parts.push(rest.slice(0, end).trimEnd());
    rest = rest.slice(end).trimStart();
  }
  return parts;
}
