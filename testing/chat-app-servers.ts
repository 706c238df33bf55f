// Stand-ins for the Telegram Bot API and the Slack Web API. Playwright uses them too.
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export const TELEGRAM_TOKEN = '4242:private-0123456789-telegram';
export const SLACK_KEYS = { botToken: 'xoxb-0123456789-slack', signingSecret: 'signing0123456789secret' };

async function serve(answer) {
  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request, await readText(request), response);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

const posting = (body, headers) => new Request('http://localhost/hooks', { method: 'POST', body, headers });

/** A token's first part is its bot's id. `failures` holds a status for each of the next sends, where 0 lets one through. */
export async function startTelegram() {
  const bot = { sent: [], typing: [], updates: [], failures: [], webhook: undefined, polls: 0, mostPolls: 0 };
  const ok = (result) => [200, { ok: true, result }];
  const refuse = (code, description) => [code, { ok: false, error_code: code, description }];
  let lastId = 0;

  const methods = {
    getMe: (_, id) => ok({ id, is_bot: true, first_name: 'FinBayes', username: 'finbayes_bot' }),
    setWebhook: (webhook) => ok(Boolean(Object.assign(bot, { webhook }))),
    deleteWebhook: () => ok(Boolean(Object.assign(bot, { webhook: undefined }))),
    sendChatAction: ({ chat_id }) => ok(Boolean(bot.typing.push(chat_id))),
    async sendMessage(message) {
      const failure = bot.failures.shift();
      if (failure) return refuse(failure, 'Bad Gateway');
      if (!message.text || message.text.length > 4096) return refuse(400, 'Bad Request: wrong length');
      bot.sent.push(message);
      await bot.afterSend?.();
      return ok({ message_id: ++lastId, date: 0, chat: { id: Number(message.chat_id), type: 'private' } });
    },
    async getUpdates({ offset = 0 }, _, response) {
      bot.updates = bot.updates.filter(({ update_id }) => update_id >= offset);
      bot.mostPolls = Math.max(bot.mostPolls, ++bot.polls);
      while (!bot.updates.length && !bot.webhook && !response.destroyed) await sleep(20);
      bot.polls--;
      return bot.webhook ? refuse(409, 'Conflict: a webhook is active') : ok(bot.updates);
    },
  };
  const { url, close } = await serve((request, body, response) => {
    const [, id, method] = /^\/bot(\d+):private-.*\/(\w+)$/.exec(request.url) ?? [];
    return id ? methods[method](JSON.parse(body), Number(id), response) : refuse(401, 'Unauthorized');
  });

  return Object.assign(bot, {
    close,
    env: { TELEGRAM_API_BASE_URL: url },
    update(sender, text, more = {}) {
      const command = /^\/\w+/.exec(text ?? '')?.[0];
      const entities = command && [{ type: 'bot_command', offset: 0, length: command.length }];
      const from = { id: sender, is_bot: false, first_name: 'Sender', username: `sender${sender}` };
      const chat = { id: sender, type: 'private' };
      return { update_id: ++lastId, message: { message_id: lastId, date: 1, from, chat, text, entities, ...more } };
    },
    delivery: (update, secret = bot.webhook.secret_token) =>
      posting(JSON.stringify(update), { 'x-telegram-bot-api-secret-token': secret }),
    textsTo: (sender) => bot.sent.filter(({ chat_id }) => chat_id === String(sender)).map(({ text }) => text),
  });
}

export async function startSlack() {
  const sent = [];
  let lastId = 0;
  const methods = {
    'auth.test': () => ({ team_id: 'T1', user_id: 'UBOT', bot_id: 'B1', user: 'finbayes' }),
    'users.info': ({ user }) => ({ user: { id: user, name: user.toLowerCase(), profile: {} } }),
    'chat.postMessage': (message) => ({ ts: `2.${sent.push(message)}`, channel: message.channel }),
  };
  const { url, close } = await serve(({ url, headers }, body) => {
    const fields = Object.fromEntries(new URLSearchParams(body));
    const token = fields.token ?? headers.authorization?.replace('Bearer ', '');
    if (token !== SLACK_KEYS.botToken) return [200, { ok: false, error: 'invalid_auth' }];
    const method = methods[url.slice(1)];
    return [200, method ? { ok: true, ...method(fields) } : { ok: false, error: 'unknown_method' }];
  });

  return {
    close,
    sent,
    env: { SLACK_API_URL: `${url}/` },
    update(user, text, more = {}) {
      const event = { type: 'message', channel: `D${user}`, channel_type: 'im', user, text, ts: `1.${++lastId}` };
      return { type: 'event_callback', team_id: 'T1', event_id: `Ev${lastId}`, event: { ...event, ...more } };
    },
    delivery(update, secret = SLACK_KEYS.signingSecret, time = Math.floor(Date.now() / 1000)) {
      const body = JSON.stringify(update);
      const signature = `v0=${createHmac('sha256', secret).update(`v0:${time}:${body}`).digest('hex')}`;
      return posting(body, { 'x-slack-request-timestamp': String(time), 'x-slack-signature': signature });
    },
    textsTo: (user) => sent.filter(({ channel }) => channel === `D${user}`).map(({ text }) => text),
  };
}
