import type { TelegramMessage, TelegramUpdate } from '@chat-adapter/telegram';
import type { WebhookOptions } from 'chat';
import { z } from 'zod';
import { rule } from '@/i18n/problem';
import { defineApp, TIMEOUT_MS } from '../app';

const POLL_SECONDS = 15;
const UPDATES = { allowed_updates: ['message'] };

export const telegram = defineApp({
  title: 'Telegram',
  fields: z.strictObject({
    botToken: z
      .string()
      .trim()
      .regex(/^\d+:[\w-]{20,200}$/, rule('not_telegram_token')),
    address: z.url({ protocol: /^https$/, error: rule('not_public_address') }).optional(),
  }),
  maxLength: 4096,
  prefix: '/',
  pairingLink: (botName, code) => `https://t.me/${botName}?start=${code}`,

  async connect({ botToken, address }, secretToken) {
    const { TelegramAdapter } = await import('@chat-adapter/telegram');

    class Bot extends TelegramAdapter {
      offset?: number;

      /** The adapter's calls have no deadline of their own. */
      override telegramFetch<Result>(method: string, payload = {}, { signal }: { signal?: AbortSignal } = {}) {
        const deadline = AbortSignal.timeout(TIMEOUT_MS + (signal ? POLL_SECONDS * 1000 : 0));
        return super.telegramFetch<Result>(method, payload, {
          signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
        });
      }

      /** Only new messages count, and a command or a part of an album is a message like any other. */
      override processUpdate({ update_id, message }: TelegramUpdate, options?: WebhookOptions) {
        const plain = message && { ...message, entities: [], caption_entities: [], media_group_id: undefined };
        return super.processUpdate({ update_id, message: plain }, options);
      }

      /** The text as typed. Reading it as Markdown would let any stranger keep the process busy. */
      override parseTelegramMessage(raw: TelegramMessage, threadId: string) {
        const content = { text: raw.text ?? '', formatted: { type: 'root' as const, children: [] } };
        return super.parseTelegramMessage(raw, threadId, content);
      }

      /** It would answer strangers. */
      override startTypingForPrivateMessage() {}

      /** It would keep every message for as long as the process lives. */
      override cacheMessage() {}

      /** The adapter's own loop takes a batch in any order, and confirms an update that could not be stored. */
      async poll(signal: AbortSignal) {
        const query = { ...UPDATES, offset: this.offset, timeout: POLL_SECONDS };
        const updates = await this.telegramFetch<TelegramUpdate[]>('getUpdates', query, { signal });
        // That call confirmed it, and after a quiet week Telegram numbers its updates anew.
        this.offset = undefined;
        for (const update of updates) {
          // One that the adapter cannot read is passed over, or it would hold up everyone's for a day.
          this.offset = update.update_id + 1;
          await Promise.all(this.processUpdate(update) ?? []).catch((error) => {
            this.offset = update.update_id;
            throw error;
          });
        }
      }
    }

    const { ConsoleLogger } = await import('chat');
    const bot = new Bot({ botToken, secretToken, mode: 'webhook', logger: new ConsoleLogger('silent') });
    return {
      adapter: bot,
      async register() {
        const { id, username } = await bot.telegramFetch<{ id: number; username: string }>('getMe');
        const url = address && `${address.replace(/\/+$/, '')}/hooks/chat-apps/telegram`;
        // With one connection, messages arrive in order.
        const webhook = { ...UPDATES, url, secret_token: secretToken, max_connections: 1 };
        await (url ? bot.telegramFetch('setWebhook', webhook) : bot.telegramFetch('deleteWebhook'));
        return { botId: String(id), botName: username };
      },
      send(threadId, text) {
        const { chatId, messageThreadId } = bot.decodeThreadId(threadId);
        const to = { chat_id: chatId, message_thread_id: messageThreadId };
        return bot.telegramFetch('sendMessage', { ...to, text, link_preview_options: { is_disabled: true } });
      },
      showTyping: (threadId) => bot.startTyping(threadId),
      poll: address ? undefined : (signal) => bot.poll(signal),
    };
  },
});
