import { ok } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { withClosing } from '../closing';
import { OWNER, openInProcess, STALLS, stallsOf } from '../in-process';
import { printHead, printRow, sized } from '../in-turns';

const EVENTS = sized(50_000, 500);

await withClosing(async (closing) => {
  const { runtime, db } = await openInProcess(closing);
  await db.raw(`
    insert into sessions (id, thread_id, owner_id, title)
    select md5(n::text)::uuid, md5(n::text)::uuid, 'owner', 'Chat' from generate_series(1, ${EVENTS / 50}) n;
    insert into events select id, seq, now(), id, 'tool.finished', json_build_object('output', repeat(md5(id::text || seq), 32))
    from sessions, generate_series(1, 50) seq`);
  const bytes: Uint8Array[] = [];
  const works = {
    Idle: () => sleep(sized(5000, 100)),
    Backup: async () => bytes.push(Buffer.from(await new Response(await runtime.backups.write(OWNER)).arrayBuffer())),
    Restore: async () => ok((await runtime.backups.restore(OWNER, { bytes, replace: true })).rows > EVENTS),
  };
  printHead(`${EVENTS} events of 1 KB`, ...STALLS);
  for (const [name, work] of Object.entries(works)) printRow(name, ...(await stallsOf(db, work)));
});
