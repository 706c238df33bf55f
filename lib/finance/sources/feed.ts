import { cut, wellFormed } from '@/lib/text';

const MAX_ITEMS = 50;

export type Headline = { title: string; publisher?: string; publishedAt?: string; url: string; summary?: string };

type Entry = Partial<Record<'title' | 'publisher' | 'url' | 'summary', string | null>> & { time?: string | number };

function oneLine(text: string | null | undefined, length: number) {
  const line = wellFormed(text ?? '').replace(/\s+/g, ' ');
  return cut(line.trim(), length) || undefined;
}

/** Nothing for an entry with no title, or whose link is not to a web page. */
export function headlineOf(entry: Entry): Headline[] {
  const [title, url] = [oneLine(entry.title, 300), URL.parse(entry.url ?? '')];
  if (!title || !url || !/^https?:$/.test(url.protocol)) return [];
  const summary = oneLine(entry.summary, 300);
  return [
    {
      title,
      publisher: oneLine(entry.publisher, 80),
      publishedAt: new Date(entry.time ?? Number.NaN).toJSON() ?? undefined,
      url: url.href,
      // Google News repeats the title there.
      summary: summary?.startsWith(cut(title, 15)) ? undefined : summary,
    },
  ];
}

/** RSS or Atom. Nothing where the text is neither. */
export async function readFeed(xml: string): Promise<Headline[] | undefined> {
  const [feeds, { compile }] = await Promise.all([import('feedsmith'), import('html-to-text')]);
  const selectors = [
    { selector: 'a', format: 'inline' },
    { selector: 'img', format: 'skip' },
  ];
  const toText = compile({ wordwrap: false, selectors, limits: { maxDepth: 50 } });
  const plain = (html = '') => toText(cut(html, 5000));

  function entriesOf(): Entry[] | undefined {
    const { format, feed } = feeds.parseFeed(xml, { maxItems: MAX_ITEMS });
    if (format === 'rss') {
      return (feed.items ?? []).map(({ title, link, pubDate, description, source }) => {
        return { title, url: link, time: pubDate, summary: plain(description), publisher: source?.title ?? feed.title };
      });
    }
    if (format !== 'atom') return undefined;
    return (feed.entries ?? []).map(({ title, links, published, updated, summary }) => ({
      title: title?.value,
      url: links?.find(({ rel = 'alternate' }) => rel === 'alternate')?.href,
      time: published ?? updated,
      summary: plain(summary?.value),
      publisher: feed.title?.value,
    }));
  }

  try {
    return entriesOf()?.flatMap(headlineOf);
  } catch {
    return undefined;
  }
}
