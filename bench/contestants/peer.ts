import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Workload } from '../workload';

export const workload: Workload = JSON.parse(process.env.WORKLOAD ?? '');

/** Puts a peer behind the thinnest HTTP hop there is: the message in, the answer out. */
export function serve(answer: (message: string) => Promise<string>): void {
  const server = createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
    response.end(await answer(await text(request)));
  });
  server.listen(0, '127.0.0.1', () => process.send?.(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
}
