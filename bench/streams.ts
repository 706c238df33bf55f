// One process with 500 runs that wait on a slow model, and two open streams for each.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Heard, listen, nothingHeard, resuming } from '../testing/drills/listen';
import { withClosing } from './closing';
import { inParallel, startLoneServer } from './lone-server';
import { cpuMs, megabytes } from './proc';

const smoke = process.argv.includes('--smoke');
const RUNS = smoke ? 5 : 500;
/** Past a lease, and past a stream's keep-alive. */
const WAIT_SECONDS = smoke ? 1 : 30;
const LIMIT_MB = 1000;
const WORDS = Array.from({ length: 20 }, () => 'word ');

await withClosing(async (closing) => {
  const { model, product, database } = await startLoneServer(closing);
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  async function* slowly() {
    yield 'First ';
    await released;
    for (const word of WORDS) yield await sleep(250, word);
  }
  model.reply(() => ({ text: slowly() }));

  const listeners: Heard[] = [];
  const streams: Promise<unknown>[] = [];
  await inParallel(RUNS, 10, async () => {
    const { id } = await product.api('/runs', { message: 'Wait.', mode: 'quick' });
    for (const heard of [nothingHeard(), nothingHeard()]) {
      const response = await product.request(`/runs/${id}/events`, undefined, { headers: resuming(heard) });
      listeners.push(heard);
      streams.push(listen(response, heard).catch(() => {}));
    }
  });
  for (let tries = 0; tries < 240 && !listeners.every(({ draft }) => draft); tries++) await sleep(250);
  const before = cpuMs(product.pid());
  await sleep(WAIT_SECONDS * 1000);
  const busy = (cpuMs(product.pid()) - before) / (WAIT_SECONDS * 10);
  const waiting = listeners.filter(({ draft, ended }) => draft && !ended).length;
  release();
  await Promise.all(streams);

  const answer = `First ${WORDS.join('')}`;
  const whole = listeners.filter(({ draft, ended, garbled }) => ended && !garbled && draft === answer).length;
  const peak = megabytes(product.pid(), 'VmHWM');
  console.log(`\n${RUNS} runs and ${listeners.length} streams in one process, on ${database}`);
  console.table({
    'Streams open with their first word': waiting,
    'Streams that had the whole answer': whole,
    'Model requests': model.requests.length,
    'Per cent of a core while they wait': Math.round(busy),
    'Peak resident MB': peak,
  });
  if (Math.min(waiting, whole) < listeners.length || model.requests.length > RUNS || peak >= LIMIT_MB) {
    console.log(`FAILED\n${product.output()}`);
    process.exitCode = 1;
  }
});
