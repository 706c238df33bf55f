// Signed as https://www.standardwebhooks.com describes, so that its libraries can be the sender.

import { createHmac, timingSafeEqual } from 'node:crypto';
import { and, eq } from 'drizzle-orm';
import { z } from 'zod';
import { type TriggerRow, triggers } from '@/db/schema/triggers';
import { AppError } from '@/lib/base/errors';
import { wellFormed } from '@/lib/base/text';
import type { TriggerBackend } from './backend';
import { canFire, fire, lockTrigger } from './fire';
import { fenced } from './message';

const TOLERANCE_SECONDS = 300;
const MAX_PAYLOAD_KB = 32;

const keyOf = (secret: string, { salt }: TriggerRow) => createHmac('sha256', secret).update(`webhook ${salt}`).digest();

export const signingSecret = (secret: string, trigger: TriggerRow) =>
  `whsec_${keyOf(secret, trigger).toString('base64')}`;

/** The message's id, if one of its signatures is this key's. */
export function signedId(key: Buffer, headers: Headers, body: Buffer): string | undefined {
  const [id, time, signatures] = ['id', 'timestamp', 'signature'].map((name) => headers.get(`webhook-${name}`));
  // With a full stop in the id, one signed text could be cut into another id and time.
  if (!id || !/^[^.]{1,255}$/.test(id) || !/^\d+$/.test(time ?? '')) return undefined;
  const digest = createHmac('sha256', key).update(`${id}.${time}.`).update(body).digest('base64');
  const expected = Buffer.from(`v1,${digest}`);
  const given = signatures?.split(' ').map((signature) => Buffer.from(signature)) ?? [];
  return given.some((each) => each.length === expected.length && timingSafeEqual(each, expected)) ? id : undefined;
}

/** A message that comes again is answered as before, and starts nothing. One that is refused may be sent again. */
export async function receiveWebhook(backend: TriggerBackend, id: string, headers: Headers, body: Buffer) {
  const { db } = backend;
  const isIt = and(eq(triggers.id, id), eq(triggers.kind, 'webhook'));
  const [found] = z.uuid().safeParse(id).success ? await db.select().from(triggers).where(isIt) : [];
  const messageId = found && signedId(keyOf(backend.secret, found), headers, body);
  if (!messageId) throw new AppError('unauthorized', 'wrong_signature');
  if (Math.abs(Date.now() / 1000 - Number(headers.get('webhook-timestamp'))) > TOLERANCE_SECONDS) {
    throw new AppError('unauthorized', 'stale_timestamp');
  }
  if (body.length > MAX_PAYLOAD_KB * 1024) {
    throw new AppError('too_large', 'payload_too_large', { kilobytes: MAX_PAYLOAD_KB });
  }
  const details = { text: fenced('This came by webhook.', wellFormed(body.toString())), outsideText: true };
  const occurrence = await db.transaction(async () => {
    const trigger = await lockTrigger(db, id, canFire);
    if (!trigger) throw new AppError('conflict', 'trigger_paused');
    return fire(backend, trigger, { cause: 'webhook', key: `webhook ${messageId}`, details });
  });
  if (occurrence.state === 'skipped') throw new AppError('conflict', 'trigger_busy');
  return { id: occurrence.id, runId: occurrence.runId };
}
