// Prints the figures in docs/companies.md. Run it with MEASURE=1.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { expect, test } from 'vitest';
import { testDatabase } from '@/testing/database';
import { testFinance } from '@/testing/finance';

const STYLE = 'style="color:#000000;font-family:sans-serif;font-size:9pt;font-weight:400;line-height:120%"';
const sentence = (n) => Array.from({ length: 60 }, (_, index) => `w${(n * 31 + index * index) % 5000}`).join(' ');
const row = (n) => `<tr>${`<td ${STYLE}><span ${STYLE}>${n}</span></td>`.repeat(8)}</tr>`;
const passage = (n) => `<div><span ${STYLE}>${sentence(n)}</span></div><table>${row(n)}${row(n + 1)}</table>`;

function reportOf(megabytes) {
  const perItem = Math.round((megabytes * 1e6) / 10 / passage(1000).length);
  const item = (number) => Array.from({ length: perItem }, (_, index) => passage(number * perItem + index)).join('');
  return `<html>${Array.from({ length: 10 }, (_, n) => `<p>Item ${n + 1}. Title</p>${item(n)}`).join('')}</html>`;
}

test.each([2, 15])('a 10-K of %d MB', async (megabytes) => {
  const { call, sec } = await testFinance(await testDatabase());
  sec.setFilings([{ id: '1', form: '10-K', filed: '2024-02-01' }]);
  sec.files['/Archives/edgar/data/1234/1/main.htm'] = reportOf(megabytes);
  const figures = {};
  const steps = { 'first section': { section: '7' }, 'next section': { section: '8' }, search: { query: 'w31' } };
  for (const [step, input] of Object.entries(steps)) {
    const stalls = monitorEventLoopDelay({ resolution: 2 });
    stalls.enable();
    const start = performance.now();
    const { text, passages } = await call('filings', { symbol: 'ACME', ...input });
    figures[step] = { ms: Math.round(performance.now() - start), longestStall: Math.round(stalls.max / 1e6) };
    stalls.disable();
    expect((text ?? passages).length).toBeGreaterThan(0);
  }
  console.table(figures);
});
