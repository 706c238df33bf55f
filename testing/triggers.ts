import { beforeEach } from 'vitest';
import { financeEvents } from '@/lib/triggers/events/events';
import { createTriggers } from '@/lib/triggers/triggers';
import { testRoutes } from './routes';
import { testRuntime } from './runtime';

export const DAILY = { cron: '0 8 * * *', timezone: 'UTC', prompt: 'Brief me' };

export const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000);

/** The product with no timers: a test does their duties itself, at the time that it names. `chat` is a destination. */
export async function testTriggers(options = {}) {
  const product = await testRuntime(options);
  const { runtime, db, ended, play } = product;
  const chat = { sent: [], down: false };
  const channels = {
    destinationsOf: async () => [{ id: 'chat', name: 'A chat' }],
    async deliverTo(_owner, _destination, text) {
      if (chat.down) throw new Error('The chat app is down.');
      chat.sent.push(text);
      await chat.afterSend?.();
    },
  };
  const events = financeEvents(db, runtime.finance.lookOf);
  runtime.triggers = createTriggers({ ...runtime, ...events, channels, secret: runtime.settings.secret });
  const { api, request } = await testRoutes(runtime);
  const send = (method, path, body?) => api(path, { method, body: JSON.stringify(body) });
  const duty = (name, now?) => runtime.triggers.duties[name](new AbortController().signal, now);

  /** Lets every run end or come to wait, and posts the results. */
  async function settled() {
    for (;;) {
      await duty('settle');
      const { rows } = await db.raw(
        "select run_id as id from occurrences join runs on runs.id = run_id where state = 'started' and status <> 'waiting'",
      );
      if (rows.length === 0) return duty('settle');
      await Promise.all(rows.map(ended));
    }
  }

  beforeEach(async () => {
    await db.raw('delete from triggers; delete from occurrences; update users set disabled = false');
    Object.assign(chat, { sent: [], down: false });
    play({ text: 'The brief.' });
  });

  return {
    ...product,
    ...{ api, request, send, duty, settled, chat },
    add: (input = {}) =>
      send(
        'POST',
        '/triggers',
        'cron' in input || !('kind' in input) ? { ...DAILY, ...input } : { prompt: 'Look', ...input },
      ),
    runNow: ({ id }) => send('POST', `/triggers/${id}/run`),
    history: async ({ id }) => (await api(`/triggers/${id}/occurrences`)).items,
    inbox: async () => (await api('/inbox')).items,
  };
}
