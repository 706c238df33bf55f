// What the figure check adds to a turn of a long chat: the figures in docs/answers.md.
import { ok } from 'node:assert';
import { readRunEvents } from '@/lib/log/read';
import { withClosing } from '../closing';
import { openInProcess } from '../in-process';
import { median, printHead, printRow, sized } from '../in-turns';

// Copies of the first turn, ahead of it in the log, where no worker reads them.
const COPIES = `insert into events (session_id, seq, at, run_id, type, data)
       select session_id, seq - n * $2, at - n * interval '1 minute', md5(n::text)::uuid, type,
         regexp_replace(data::text, '"(id|callId)":"', '"\\1":"' || n, 'g')::json
       from events, generate_series(1, $3) n where session_id = $1 and seq between 1 and $2 on conflict do nothing`;

const HISTORY = { calls: [{ name: 'price_history', input: { symbol: 'AAPL', from: '2020', to: '2020' } }] };

await withClosing(async (closing) => {
  const { db, model, ask } = await openInProcess(closing);
  model.reply(HISTORY, { text: 'It is 99.5.' });
  const { sessionId, lastSeq } = await ask('And 99.5?');

  async function checkOf(text: string) {
    const times: number[] = [];
    while (times.length < sized(9, 1)) {
      model.reply(HISTORY, { text });
      const events = await readRunEvents(db, await ask('And 99.5?', sessionId), 0, 10_000);
      const checked = events.findIndex(({ type }) => type === 'figures.checked');
      const [before, after] = events.slice(checked - 1);
      ok(before && after);
      times.push(Date.parse(after.at) - Date.parse(before.at));
    }
    return median(times);
  }
  printHead('Turns', 'All found in the turn', 'One unsupported');
  for (const turns of [10, 100, 1000].slice(0, sized(3, 1))) {
    await db.raw(COPIES, [sessionId, lastSeq, turns]);
    await db.raw('analyze');
    printRow(`${turns}`, await checkOf('It is 99.5.'), await checkOf('It is 777.7.'));
  }
});
