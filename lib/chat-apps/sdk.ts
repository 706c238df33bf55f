import { Chat, type StateAdapter } from 'chat';
import { wellFormed } from '@/lib/base/text';
import type { Connection } from './app';
import type { Incoming } from './receive';

const nothing = async () => {};

/**
 * The SDK notes a message as seen before its handler runs, so it would drop the retry of one that a crash cut off.
 * It gets no memory: `receive` tells repeats apart, in the transaction that acts on them.
 */
const state: StateAdapter = {
  ...{ connect: nothing, disconnect: nothing, subscribe: nothing, unsubscribe: nothing },
  ...{ set: nothing, delete: nothing, appendToList: nothing, releaseLock: nothing, forceReleaseLock: nothing },
  get: async () => null,
  getList: async () => [],
  setIfNotExists: async () => true,
  isSubscribed: async () => false,
  acquireLock: async (threadId, ttlMs) => ({ threadId, token: '', expiresAt: Date.now() + ttlMs }),
  extendLock: async () => true,
  enqueue: async () => 0,
  dequeue: async () => null,
  queueDepth: async () => 0,
};

/** Listens to private chats alone, so that nothing of a user's can be answered into a room. Gives the webhook. */
export async function listen({ adapter, textOf }: Connection, receive: (message: Incoming) => Promise<void>) {
  const adapters = { [adapter.name]: adapter };
  const chat = new Chat({ userName: 'finbayes', adapters, state, concurrency: 'concurrent', logger: 'silent' });
  chat.onDirectMessage(async (thread, message) => {
    const { id, author, attachments } = message;
    if (author.isBot === true) return;
    await receive({
      id,
      threadId: thread.id,
      senderId: author.userId,
      senderName: wellFormed(author.userName),
      text: wellFormed(textOf?.(message) ?? message.text).trim(),
      hasFiles: attachments.length > 0,
    });
  });
  await chat.initialize();

  /** Answers only once the message is on disk, so that the service sends again what was not stored. */
  return async (request: Request): Promise<Response> => {
    const tasks: Promise<unknown>[] = [];
    const waitUntil = (task: Promise<unknown>) => void tasks.push(task);
    const response = await adapter.handleWebhook(request, { waitUntil, propagateHandlerErrors: true });
    await Promise.all(tasks);
    return response;
  };
}
