import type { Run } from '@/lib/log/runs';
import { cut } from '@/lib/text';
import type { CaseResult } from './run-case';

const LABELS = { passed: 'PASS', failed: 'FAIL', stopped: 'STOP' };

function usageOf(runs: Run[]) {
  const sum = (key: keyof Run['usage']) => runs.reduce((total, { usage }) => total + (usage[key] ?? 0), 0);
  const cost = runs.some(({ usage }) => usage.cost === null) ? null : sum('cost');
  return { inputTokens: sum('inputTokens'), outputTokens: sum('outputTokens'), cost };
}

/** `site` is the address at which the traces open. */
export function caseReport({ runs, ...result }: CaseResult, site: string) {
  const turns = runs.map(({ id, answer, output }) => ({ runId: id, trace: `${site}/traces/${id}`, answer, output }));
  return { ...result, usage: usageOf(runs), turns };
}

export function totalsOf(results: CaseResult[], seconds: number) {
  const count = (wanted: CaseResult['status']) => results.filter(({ status }) => status === wanted).length;
  const runs = results.flatMap((result) => result.runs);
  return {
    passed: count('passed'),
    failed: count('failed'),
    stopped: count('stopped'),
    models: [...new Set(runs.flatMap(({ model }) => model ?? []))],
    usage: usageOf(runs),
    seconds,
  };
}

/** A model's words must not move the cursor or recolour the terminal. */
const oneLine = (text: string) => text.replace(/[\s\p{Cc}]+/gu, ' ');

export function caseLines({ name, status, failures, turns, seconds }: ReturnType<typeof caseReport>): string {
  const last = turns.at(-1);
  const answer = status === 'failed' && last?.answer && `Answer: ${cut(last.answer, 300)}`;
  const details = [...failures, answer, last?.trace].flatMap((line) => (line ? `      ${oneLine(line)}` : []));
  return [`${LABELS[status]}  ${name} (${seconds.toFixed(1)} s)`, ...details].join('\n');
}

export function totalLines({ passed, failed, stopped, models, usage, seconds }: ReturnType<typeof totalsOf>): string {
  const counts = [`${passed} passed`, `${failed} failed`, stopped && `${stopped} stopped`].filter(Boolean).join(', ');
  const tokens = `${usage.inputTokens.toLocaleString('en')} tokens in, ${usage.outputTokens.toLocaleString('en')} out`;
  const cost = usage.cost === null ? 'cost unknown' : `$${usage.cost.toFixed(4)}`;
  return `\n${counts}\n${[...models, tokens, cost, `${seconds.toFixed(1)} s`].join(' · ')}`;
}
