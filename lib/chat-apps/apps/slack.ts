import type { LinkPreview } from 'chat';
import { z } from 'zod';
import { rule } from '@/i18n/problem';
import { defineApp, TIMEOUT_MS } from '../app';

/** Slack makes a link of whatever looks like a host, such as the symbol 0700.HK. */
const withoutLinks = (text: string) =>
  text.replace(/<([^<>|]*)(?:\|([^<>]*))?>/g, (_, target: string, label = target) =>
    target.endsWith(label) ? label : `${label} (${target})`,
  );

export const slack = defineApp({
  title: 'Slack',
  fields: z.strictObject({
    botToken: z
      .string()
      .trim()
      .regex(/^xoxb-[\w-]{10,200}$/, rule('not_slack_token')),
    signingSecret: z
      .string()
      .trim()
      .regex(/^\w{16,200}$/, "must be the Signing Secret on the app's Basic Information page"),
  }),
  maxLength: 3900,
  // Slack keeps a message that starts with a slash for its own commands.
  prefix: '!',

  async connect(fields) {
    const { SlackAdapter } = await import('@chat-adapter/slack');
    const { escapeSlackText, unescapeSlackText } = await import('@chat-adapter/slack/format');
    const { ConsoleLogger } = await import('chat');

    class Bot extends SlackAdapter {
      /** It would wait for previews, and Slack gives a webhook three seconds. */
      override async enrichLinks(links: LinkPreview[]) {
        return links;
      }
    }

    // Retries are ours, since they must outlive the process.
    const webClientOptions = { timeout: TIMEOUT_MS, retryConfig: { retries: 0 }, rejectRateLimitedCalls: true };
    const bot = new Bot({
      ...fields,
      // Slack's own transport goes round HTTPS_PROXY, and `fetch` follows it.
      webClientOptions: { ...webClientOptions, requestInterceptor: (call) => ({ ...call, adapter: 'fetch' }) },
      logger: new ConsoleLogger('silent'),
    });
    return {
      adapter: bot,
      async register() {
        const { team_id, user_id, user = '' } = await bot.webClient.auth.test();
        return { botId: `${team_id}:${user_id}`, botName: user };
      },
      // The adapter's `postMessage` would turn @names into mentions.
      send(threadId, text) {
        const { channel, threadTs } = bot.decodeThreadId(threadId);
        return bot.webClient.chat.postMessage({
          ...{ channel, thread_ts: threadTs || undefined, text: escapeSlackText(text) },
          ...{ mrkdwn: false, parse: 'none', unfurl_links: false, unfurl_media: false },
        });
      },
      textOf: ({ raw }) => unescapeSlackText(withoutLinks((raw as { text?: string }).text ?? '')),
    };
  },
});
