// Prints the figures in docs/portfolio.md and docs/attachments.md. Run it with MEASURE=1.
import { expect, test } from 'vitest';
import { ago } from '@/testing/days';
import { pdfOf } from '@/testing/documents';
import { testRoutes } from '@/testing/routes';
import { testRuntime } from '@/testing/runtime';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test('holdings and attachments, through their routes', { timeout: 600_000 }, async () => {
  const { api } = await testRoutes((await testRuntime({ worker: false })).runtime);
  const post = (path, body) => api(path, { method: 'POST', body });
  const figures = {};
  async function timed(name, work) {
    const began = performance.now();
    const result = await work();
    figures[name] = Math.round(performance.now() - began);
    return result;
  }

  for (let symbol = 0; symbol < 100; symbol++) {
    const rows = times(2500, (day) => `${ago(day)},${100 + Math.sin(day * (symbol + 1))}`);
    await post(`/imports/prices?symbol=S${symbol}&currency=USD`, ['Date,Close', ...rows].join('\n'));
  }
  for (const count of [10, 100]) {
    await post('/imports/positions', ['Symbol,Quantity', ...times(count, (symbol) => `S${symbol},10`)].join('\n'));
    expect((await timed(`${count} positions`, () => api('/portfolio'))).risk.shares).toHaveLength(count);
  }

  const page = (number) =>
    times(55, (line) => `Sales in region ${line} of part ${number} rose by a tenth on the year before.`).join('\n');
  for (const pages of [1, 100, 1000]) {
    const file = pdfOf(times(pages, page));
    await timed(`upload of ${pages} pages`, () => post(`/attachments?name=${pages}.pdf`, file));
    const input = JSON.stringify({ query: 'sales region', path: `attachments/${pages}.pdf.txt` });
    const { output } = await timed(`search of ${pages} pages`, () => post('/tools/search_files', input));
    expect(output.count).toBeGreaterThan(pages);
  }
  console.table(figures);
});
