// PGlite blocks the thread it runs on, so it gets one of its own. Messages are wire-protocol bytes; `null` closes.
import { parentPort, workerData } from 'node:worker_threads';
import { openDurablePglite } from './durable-pglite';

const pglite = await openDurablePglite(workerData);

parentPort?.on('message', async (request: Uint8Array | null) => {
  if (!request) {
    await pglite.close();
    process.exit();
  }
  const reply = pglite.execProtocolRawSync(request).slice();
  if (reply.length) parentPort?.postMessage(reply, [reply.buffer]);
});
parentPort?.postMessage('ready');
