// The memory of one process over 10,000 runs of two steps, each in a new chat and followed as a stream.
import { setTimeout as sleep } from 'node:timers/promises';
import { listen, nothingHeard, resuming } from '../testing/drills/listen';
import { withClosing } from './closing';
import { inParallel, startLoneServer } from './lone-server';
import { megabytes } from './proc';

const smoke = process.argv.includes('--smoke');
const STRETCH = smoke ? 5 : 2000;
const STRETCHES = 5;
/** From the end of the first stretch, by which the caches are full, to the end of the last. */
const MAX_GROWTH = 0.1;

/** On SIGUSR2 the server collects its garbage and says what is left. */
const PROBE = `process.on('SIGUSR2', () => { gc(); gc(); console.log('heap', process.memoryUsage().heapUsed); })`;

await withClosing(async (closing) => {
  const NODE_OPTIONS = `--expose-gc --import=data:text/javascript,${encodeURIComponent(PROBE)}`;
  const { model, product, database } = await startLoneServer(closing, { NODE_OPTIONS });
  model.reply(({ messages }) => {
    model.requests.length = 0;
    const calls = [{ name: 'calculate', input: { expression: '6 * 7' } }];
    return messages.at(-1)?.role === 'tool' ? { text: 'It is 42.' } : { calls };
  });

  async function run() {
    const { id } = await product.api('/runs', { message: 'What is 6 times 7?', mode: 'quick' });
    const heard = nothingHeard();
    await listen(await product.request(`/runs/${id}/events`, undefined, { headers: resuming(heard) }), heard);
    if (heard.draft !== 'It is 42.') throw new Error(`A run went wrong.\n${product.output()}`);
  }

  const heaps = () => [...product.output().matchAll(/heap (\d+)\n/g)].map(([, bytes]) => Number(bytes) / 2 ** 20);
  const rows = [];
  for (let done = 1; done <= STRETCHES; done++) {
    await inParallel(STRETCH, 20, run);
    process.kill(product.pid() as number, 'SIGUSR2');
    while (heaps().length < done) await sleep(100);
    const heapMb = Number(heaps().at(-1)?.toFixed(1));
    rows.push({ runs: done * STRETCH, heapMb, residentMb: megabytes(product.pid(), 'VmRSS') });
    console.log(rows.at(-1));
  }
  const growth = Number(rows.at(-1)?.heapMb) / Number(rows[0]?.heapMb) - 1;
  console.log(`On ${database}, the heap grew by ${(100 * growth).toFixed(1)}% after the first ${STRETCH} runs.`);
  if (growth > MAX_GROWTH && !smoke) process.exitCode = 1;
});
