// Runs the real tools on a folder of recorded responses. docs/answers.md lists the files.

import { ok } from 'node:assert';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { JSONObject } from '@ai-sdk/provider';
import { success } from '@/lib/agent/tools/outcome';
import type { Result } from '@/lib/finance/answer/evidence';
import type { Closing } from './closing';
import { OWNER, openInProcess, startSources } from './in-process';

const CIKS = { AAPL: '0000320193', NVDA: '0001045810', GOOGL: '0001652044' };
const REPORTS = {
  '320193/000032019324000123/aapl-20240928.htm': 'aapl-10-k-2024-11-01',
  '1045810/000104581025000023/nvda-20250126.htm': 'nvda-10-k-2025-02-26',
};
const PRICES = ['AAPL', 'NVDA', 'SPY', 'BTC-USD', '0700.HK'];
const SUMMARIES = { AAPL: 'AAPL.json.gz', BABA: 'BABA.json.gz', 'OCDO.L': 'OCDO.L.json' };

const HELD_OUT_PRICES = ['MSFT', 'TSLA', 'TLT', '1810.HK'];

/** Each result as a model reads it. The figure check's rules were developed on `results`, and never on `heldOut`. */
export async function recordedResults(closing: Closing, folder: string) {
  function read(path: string) {
    const bytes = readFileSync(`${folder}/${path}`);
    return String(path.endsWith('.gz') ? gunzipSync(bytes) : bytes);
  }
  const { files, env } = await startSources(closing);
  const { runtime, call } = await openInProcess(closing, env);
  const importPrices = (symbol: string) =>
    runtime.finance.imports.add(OWNER.id, readFileSync(`${folder}/prices-recent/${symbol}.csv.gz`), { symbol });
  const results: Result[] = [];
  async function run(tool: string, input: JSONObject) {
    const callId = `${tool}-${results.length}`;
    const bound = runtime.financeTools.get(tool);
    const outcome = bound && success(bound, callId, await call(tool, input));
    ok(outcome?.status === 'ok');
    const { output, summary } = outcome;
    results.push({ runId: 'run', callId, tool, input, read: summary ?? JSON.stringify(output), about: Object(output) });
  }

  files['/files/company_tickers.json'] = read('wire-sec/company_tickers.json.gz');
  for (const [path, file] of Object.entries(REPORTS)) {
    files[`/Archives/edgar/data/${path}`] = read(`wire-sec/${file}.html.gz`);
  }
  for (const [symbol, cik] of Object.entries(CIKS)) {
    files[`/api/xbrl/companyfacts/CIK${cik}.json`] = read(`wire-sec/companyfacts-${symbol}.json.gz`);
    for (const period of ['annual', 'quarterly']) await run('fundamentals', { symbol, period });
  }
  for (const [symbol, to] of [
    ['AAPL', '2024'],
    ['NVDA', '2025'],
  ] as const) {
    files[`/submissions/CIK${CIKS[symbol]}.json`] = read(`wire-sec/submissions-${symbol}.json.gz`);
    for (const section of ['7', '8']) await run('filings', { symbol, to, section });
    await run('filings', { symbol, to, query: 'revenue by segment' });
  }

  for (const symbol of PRICES) await importPrices(symbol);
  for (const symbol of PRICES) {
    await run('price_history', { symbol, from: '2025', to: '2025' });
    await run('indicators', { symbol, to: '2025' });
    await run('risk', { symbol, to: '2025', benchmark: 'SPY' });
  }
  await run('compare_returns', { symbols: PRICES.slice(0, 4), from: '2022', to: '2025' });

  for (const [symbol, file] of Object.entries(SUMMARIES)) {
    files[symbol] = read(`wire-yahoo/quoteSummary-all-${file}`);
    for (const tool of ['earnings', 'ownership', 'company_profile']) await run(tool, { symbol });
  }
  files.AAPL = read('wire-yahoo/options-AAPL.json');
  await run('options', { symbol: 'AAPL' });

  for (const [id, file] of Object.entries({ DGS10: 'DGS10-2025.csv', UNRATE: 'UNRATE-2024.csv' })) {
    files['fredgraph.csv'] = read(`wire-fred/fredgraph-${file}`);
    await run('economic_series', { id });
  }
  files['public-search'] = read('wire-polymarket/search_response.json');
  await run('prediction_markets', { query: 'election' });
  files.markets = read('wire-coingecko/markets.json');
  files.global = read('wire-coingecko/global.json');
  await run('crypto_market', {});

  const developedOn = results.length;
  const quarterly = '320193/000032019325000073/aapl-20250628.htm';
  files[`/Archives/edgar/data/${quarterly}`] = read('wire-sec/aapl-10-q-2025-08-01.html.gz');
  for (const query of ['net sales by segment', 'cash flows', 'operating expenses', 'term debt']) {
    await run('filings', { symbol: 'AAPL', id: '0000320193-25-000073', query });
  }
  for (const symbol of HELD_OUT_PRICES) {
    await importPrices(symbol);
    await run('price_history', { symbol, from: '2024', to: '2024' });
    await run('indicators', { symbol, to: '2024' });
    await run('risk', { symbol, to: '2024', benchmark: 'SPY' });
  }
  return { results: results.slice(0, developedOn), heldOut: results.slice(developedOn) };
}
