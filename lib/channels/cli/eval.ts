import { parseArgs } from 'node:util';
import { z } from 'zod';
import { packageFile } from '@/db/package-file';
import { readCases } from '@/lib/evals/case-file';
import { caseLines, caseReport, totalLines, totalsOf } from '@/lib/evals/report';
import type { Api, CaseResult } from '@/lib/evals/run-case';
import { runCases } from '@/lib/evals/run-cases';
import type { Settings } from '@/lib/settings';
import { describeIssues } from '@/lib/text';
import { withApi } from './client';
import { stopSignal } from './stop-signal';

const INTERRUPTED = 130;

const text = { type: 'string' } as const;
const options = { model: text, filter: text, concurrency: text, timeout: text, json: { type: 'boolean' } } as const;

const flags = z.object({
  model: z.string().min(1).optional(),
  filter: z.string().default(''),
  concurrency: z.coerce.number().int().min(1).max(32).default(2),
  timeout: z.coerce.number().positive().max(86_400).default(600),
  json: z.boolean().default(false),
});

/** The process exits next, which would cut short what a pipe has not yet taken. */
const printLast = (lines: string) => new Promise((written) => process.stdout.write(`${lines}\n`, written));

export async function run(args: string[], settings: Settings): Promise<void> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  const { data, error } = flags.safeParse(values);
  if (error) throw new Error(`An option is wrong. ${describeIssues(error)}`);
  const { model, filter, concurrency, timeout, json } = data;
  const [file = packageFile('lib/evals/cases.yaml'), ...others] = positionals;
  if (others.length) throw new Error('Give one file of cases, or none for the built-in ones.');
  const cases = (await readCases(file)).filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
  if (!cases.length) throw new Error(`No case in ${file} has "${filter}" in its name.`);

  async function evaluate(api: Api, running: string | undefined) {
    const site = running ?? `http://127.0.0.1:${settings.port}`;
    const stop = new AbortController();
    void stopSignal().then(() => stop.abort());
    function onResult(result: CaseResult) {
      if (!json && result.runs.length) console.log(caseLines(caseReport(result, site)));
    }
    const began = performance.now();
    const trial = { api, model, timeoutSeconds: timeout, stop: stop.signal };
    const results = await runCases(cases, { ...trial, concurrency, onResult });
    const totals = totalsOf(results, Math.round(performance.now() - began) / 1000);

    const reports = results.map((result) => caseReport(result, site));
    await printLast(json ? JSON.stringify({ ...totals, cases: reports }, null, 2) : totalLines(totals));
    if (!json && !running) await printLast('The links open once `finbayes serve` is running.');
    if (totals.failed) process.exitCode = 1;
    if (totals.stopped) process.exitCode = INTERRUPTED;
  }
  // A server started here shares this process, and Next logs to the stream that must hold only the JSON.
  if (json) console.log = console.error;
  await withApi(settings, evaluate, { worker: true });
}
