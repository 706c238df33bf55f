import type { Case } from './case';
import { type Api, type CaseResult, runCase, type Trial } from './run-case';

/** With a misspelt name, `neverCalls` would pass whatever the model did. */
async function checkToolNames(api: Api, cases: Case[]) {
  const { items } = await api<{ items: { name: string }[] }>('/tools');
  const known = new Set(['submit_output', ...items.map(({ name }) => name)]);
  for (const { name, tools = [], turns } of cases) {
    const checked = turns.flatMap(({ expect: { calls = [], neverCalls = [] } }) => [...calls, ...neverCalls].flat());
    const unknown = [...tools, ...checked].find((tool) => !known.has(tool));
    if (unknown !== undefined) throw new Error(`Case ${name}: the server has no tool "${unknown}".`);
  }
}

type Options = Trial & { concurrency: number; onResult(result: CaseResult): void };

/** The results in the order of the cases. `onResult` hears of each as it ends. */
export async function runCases(cases: Case[], { concurrency, onResult, ...trial }: Options): Promise<CaseResult[]> {
  await checkToolNames(trial.api, cases);
  const broken = new AbortController();
  const stop = AbortSignal.any([trial.stop, broken.signal]);
  const results: CaseResult[] = [];
  const queue = cases.entries();

  async function work() {
    for (const [index, next] of queue) {
      const result = await runCase(next, { ...trial, stop });
      results[index] = result;
      onResult(result);
    }
  }
  // An error is thrown only once the other cases have cancelled their runs.
  await Promise.all(Array.from({ length: concurrency }, () => work().catch((error) => broken.abort(error))));
  broken.signal.throwIfAborted();
  return results;
}
