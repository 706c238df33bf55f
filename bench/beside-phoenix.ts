// The list, its filters, one trace and search beside Arize Phoenix, on the same 100,000 spans in one Postgres.
// `PHOENIX_VENV` names a Python environment that has Phoenix. Without it, one is installed.
import { deepEqual, ok } from 'node:assert/strict';
import { join } from 'node:path';
import { COPY_RUNS, installPhoenix, startPhoenix } from './contestants/phoenix';
import { inTurns, printHead, printRow } from './in-turns';
import { openStores, using } from './stores';

const RUNS = 25_000;
const PAGE = 50;
const EFFORT = { unmeasured: 5, rounds: 101, seconds: 4 };

/** One question, as FinBayes's query and for each of Phoenix's three APIs that can ask it. */
type Job = { query: string; traces?: string; spans?: string; graph: string };

const ROOT = 'parent_id is None';
const search = (word: string): Job => ({
  query: `q=${word}`,
  traces: `'${word}' in input or '${word}' in output`,
  graph: `${ROOT} and ('${word}' in input.value or '${word}' in output.value)`,
});

const LISTS: Record<string, Job> = {
  List: { query: '', traces: '', spans: 'parent_id=null', graph: ROOT },
  'Filter, 1 run in 3': {
    query: 'channel=cli',
    traces: "metadata['channel'] == 'cli'",
    spans: 'parent_id=null&attribute=metadata.channel:cli',
    graph: `${ROOT} and metadata['channel'] == 'cli'`,
  },
  'Filter, 1 in 50': {
    query: 'status=failed',
    traces: "any(s.parent_id is None and s.status_code == 'ERROR' for s in spans)",
    spans: 'parent_id=null&status_code=ERROR',
    graph: `${ROOT} and status_code == 'ERROR'`,
  },
  'Filter, 1 in 200': {
    query: 'toolError=tool_1',
    traces: "any(s.name == 'tool_1' and s.status_code == 'ERROR' for s in spans)",
    spans: 'name=tool_1&status_code=ERROR',
    graph: "name == 'tool_1' and status_code == 'ERROR'",
  },
  'Filter by latency': {
    query: 'minLatency=39000',
    traces: 'latency_ms >= 39000',
    graph: `${ROOT} and latency_ms >= 39000`,
  },
  'Search, a common word': search('w1x'),
  'Search, 1 in 100': search('w1000x'),
  'Search, one run': search('茅台'),
};

const FIELDS = 'context { traceId } name statusCode startTime latencyMs';
const ROW = `${FIELDS} input { value } output { value } cumulativeTokenCountTotal`;

const stores = await openStores();
let phoenix: Awaited<ReturnType<typeof startPhoenix>> | undefined;

async function fromPhoenix(path: string, init?: RequestInit) {
  const response = await fetch(`${phoenix?.url}${path}`, init);
  const { data, errors, detail } = await response.json();
  ok(response.ok && !errors, JSON.stringify(errors ?? detail));
  return data;
}

const rest = (path: string, query: string) => fromPhoenix(`/v1/projects/default/${path}?limit=${PAGE}&${query}`);

const restSpans = async (query: string): Promise<string[]> =>
  (await rest('spans', query)).map(({ context }: { context: { trace_id: string } }) => context.trace_id);

async function graphSpans(selection: string): Promise<string[]> {
  const body = JSON.stringify({ query: `{ found: ${selection} }` });
  const { found } = await fromPhoenix('/graphql', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  });
  return found.spans.edges.map(({ node }: { node: { context: { traceId: string } } }) => node.context.traceId);
}

/** Gives the trace of each row that it found. */
type Way = () => Promise<string[]>;

function waysToList({ traces, spans, graph }: Job): (Way | false)[] {
  const newest = `first: ${PAGE}, sort: { col: startTime, dir: desc }, filterCondition: ${JSON.stringify(graph)}`;
  return [
    traces !== undefined &&
      (async () =>
        (await rest('traces', `filter=${encodeURIComponent(traces)}`)).map(
          (row: { trace_id: string }) => row.trace_id,
        )),
    spans !== undefined && (() => restSpans(spans)),
    () => graphSpans(`getProjectByName(name: "default") { spans(${newest}) { edges { node { ${ROW} } } } }`),
  ];
}

async function compare(name: string, own: Way, ways: (Way | false)[]) {
  const theirs = ways.filter((way) => way !== false);
  const expected = await own();
  ok(expected.length, `${name} found nothing.`);
  for (const way of theirs) deepEqual(await way(), expected, `${name}: Phoenix found other runs.`);
  const [time = 0, ...times] = await inTurns([own, ...theirs], EFFORT);
  const cells = ways.map((way) => (way && times[theirs.indexOf(way)]) || '');
  printRow(name, time, ...cells, `${(Math.min(...times) / time).toFixed(1)}×`);
}

try {
  const store = await stores.withRuns('Postgres', RUNS);
  const environment = process.env.PHOENIX_VENV ?? join(stores.folder, 'python');
  if (!process.env.PHOENIX_VENV) await stores.once('python', async () => installPhoenix(environment));
  phoenix = await startPhoenix(environment, store.DATABASE_URL ?? '', store.FINBAYES_HOME);
  await stores.once('phoenix', () => using(store, (db) => db.raw(COPY_RUNS).then(() => db.raw('vacuum (analyze)'))));
  const { api } = await stores.serve(store);
  const traceOf = (id: string) => id.replaceAll('-', '');
  const list = async (query: string): Promise<string[]> =>
    (await api(`/runs?${query}`)).items.map(({ id }: { id: string }) => traceOf(id));

  // Both compile code and fill caches as they go.
  const warmUp = [() => list(''), () => rest('traces', ''), () => restSpans('parent_id=null')];
  await inTurns(warmUp, { ...EFFORT, rounds: 300, seconds: 10 });

  printHead('ms', 'FinBayes', 'Phoenix, REST traces', 'REST spans', 'GraphQL', 'Lead over the fastest');
  for (const [name, job] of Object.entries(LISTS)) await compare(name, () => list(job.query), waysToList(job));

  const [{ id }] = (await api('/runs?q=茅台')).items;
  const ENDS = ['model.responded', 'tool.finished', 'run.finished'];
  const spansOf = async () =>
    (await api(`/runs/${id}/events`)).items.flatMap(({ type, runId }: { type: string; runId: string }) =>
      ENDS.includes(type) ? traceOf(runId) : [],
    );
  await compare('One trace', spansOf, [
    false,
    () => restSpans(`trace_id=${traceOf(id)}`),
    () =>
      graphSpans(
        `getTraceByOtelId(traceId: "${traceOf(id)}") { spans(first: ${PAGE}) { edges { node { ${FIELDS} parentId attributes } } } }`,
      ),
  ]);
} finally {
  await phoenix?.stop();
  await stores.close();
}
