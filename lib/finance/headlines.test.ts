import { expect, test, vi } from 'vitest';
import { sourceCache } from '@/db/schema/prices';
import { testDatabase } from '@/testing/database';
import { testFinance } from '@/testing/finance';

const db = await testDatabase();

const item = (title, day, more = '', link = `https://news.example/${day}`) =>
  `<item><title>${title}</title><link>${link}</link><pubDate>${day} Mar 2024 09:00:00 -0500</pubDate>${more}</item>`;

const rss =
  (title, ...items) =>
  (response) =>
    response.end(
      `<?xml version="1.0"?><rss version="2.0"><channel><title>${title}</title>${items.join('')}</channel></rss>`,
    );

async function setUp(env = {}) {
  const finance = await testFinance(db, { env });
  const story = {
    title: 'Acme beats',
    publisher: 'Wire',
    link: 'https://wire.example/a',
    providerPublishTime: 1709301600,
  };
  finance.yahoo.answers = {
    '/v1/finance/search': { news: [story] },
    '/rss/search': rss(
      'Search',
      item('Acme &amp; Co merge - Daily', '04', '<source url="https://daily.example">Daily</source>'),
      item('Acme beats - Wire', '01', '<source url="https://wire.example">Wire</source>'),
      item('Acme trick', '02', '', 'javascript:alert(1)'),
    ),
    'rss.html': rss(
      'Top',
      item(
        'Recall',
        '05',
        '<description><![CDATA[<p>Of <a href="https://x.example">Acme</a> anvils</p>]]></description>',
      ),
      item('Acmeology rises', '06'),
    ),
  };
  return finance;
}

test('the sources are merged, each story once and newest first, as plain text that marks the session', async () => {
  const { call } = await setUp();
  const run = { options: {}, markOutsideText: vi.fn() };
  const { headlines } = await call('news', { query: 'acme' }, { run });
  expect(headlines).toMatchObject([
    { title: 'Recall', publisher: 'Top', summary: 'Of Acme anvils', publishedAt: '2024-03-05T14:00:00.000Z' },
    { title: 'Acme & Co merge - Daily', publisher: 'Daily' },
    { title: 'Acme beats', publisher: 'Wire', publishedAt: '2024-03-01T14:00:00.000Z' },
  ]);
  expect(run.markOutsideText).toHaveBeenCalledWith(headlines.map(({ url }) => url));
});

test("with no query the user's feeds answer, and their addresses are not stored", async () => {
  const { yahoo, call } = await setUp({ FINBAYES_NEWS_FEEDS: 'https://paid.example/all.atom?token=hush' });
  const entry =
    '<entry><title>Filed</title><link href="https://a.example/1"/><updated>2024-03-01T10:00:00Z</updated></entry>';
  yahoo.answers['all.atom'] = (response) =>
    response.end(`<feed xmlns="http://www.w3.org/2005/Atom"><title>Paid</title>${entry}</feed>`);
  expect((await call('news', {})).headlines).toMatchObject([
    { title: 'Filed', publisher: 'Paid', url: 'https://a.example/1' },
  ]);
  expect(JSON.stringify(await db.select().from(sourceCache))).not.toContain('hush');
});

test('a source that fails is named, stored stories are labelled, and with none it is an error', async () => {
  const { yahoo, call, ageCache } = await setUp();
  yahoo.answers['/rss/search'] = (response) => response.end('<html><body>Consent</body></html>');
  const note = 'Google News answered with no RSS or Atom feed.';
  expect(await call('news', { query: 'acme' })).toMatchObject({ note, stale: undefined });
  await ageCache(11);
  yahoo.answers = {};
  expect(await call('news', { query: 'acme' })).toMatchObject({ stale: true, headlines: { length: 2 } });
  await expect(call('news', { query: 'other' })).rejects.toThrow('Yahoo Finance answered HTTP 404');
});

test("today's news is refused to a past day, even past the toolbox", async () => {
  const { yahoo, call } = await setUp();
  await expect(call('news', {}, { asOf: '2024-03-01' })).rejects.toThrow('cannot tell what was known on 2024-03-01');
  expect(yahoo.requests).toEqual([]);
});
