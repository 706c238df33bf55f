import type { Adapter, Message } from 'chat';
import type { z } from 'zod';

export const TIMEOUT_MS = 15_000;

/** An adapter of the Chat SDK, and the few things that its common interface cannot say. */
export type Connection = {
  adapter: Adapter;
  /** Proves the credentials, and tells the service where to deliver. */
  register(): Promise<{ botId: string; botName: string }>;
  /** Sends text that stays text: no markup, no mention, and no preview, which would fetch a link unasked. */
  send(threadId: string, text: string): Promise<unknown>;
  /** The message as it was typed, where the adapter's own text is not. */
  textOf?(message: Message): string;
  showTyping?(threadId: string): Promise<unknown>;
  /** Waits up to 30 s for messages and hands them to the adapter, where no webhook brings them. */
  poll?(signal: AbortSignal): Promise<void>;
};

export type ChatApp<Fields extends z.ZodObject = z.ZodObject> = {
  title: string;
  /** What an admin enters. Any field but `address` is a secret. */
  fields: Fields;
  /** Of one message, in UTF-16 units. */
  maxLength: number;
  /** What a command starts with. */
  prefix: string;
  /** A link that opens the bot's chat and sends it the code. */
  pairingLink?(botName: string, code: string): string;
  /** Imports its adapter, so that an app that is not set up costs nothing. `key` is random, and kept with the fields. */
  connect(fields: z.output<Fields>, key: string): Promise<Connection>;
};

export const defineApp = <Fields extends z.ZodObject>(app: ChatApp<Fields>): ChatApp => app;
