import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { readEvents } from '@/lib/log/read';
import { decideApproval } from '@/lib/sessions/approvals';
import { calling, OWNER, testRuntime, testTool } from '@/testing/runtime';
import { historyOf } from './history';
import { rebuildRequest } from './requests';

/** The first rule of any provider that the messages break. */
function faultIn(messages) {
  if (messages[0] && messages[0].role !== 'user') return 'starts with no user message';
  const seen = new Set();
  for (const [index, { role, content }] of messages.entries()) {
    if (!content.length || content.some((part) => part.type === 'text' && !part.text.trim())) return 'an empty message';
    if (role === 'assistant' && content.every(({ type }) => type === 'reasoning')) return 'only reasoning';
    const idsOf = (message, type) =>
      (message?.content ?? []).filter((part) => part.type === type).map((part) => part.toolCallId);
    const calls = idsOf(messages[index], 'tool-call');
    if (calls.join() !== idsOf(messages[index + 1], 'tool-result').join()) return 'calls and results do not pair';
    if (calls.some((id) => seen.has(id) || !seen.add(id))) return 'a repeated id';
  }
  return JSON.stringify(messages).isWellFormed() ? undefined : 'half a character';
}

test('any sequence of events and compactions, cut off anywhere, is a history that providers accept', () => {
  const text = fc.constantFrom('', ' ', 'words', '长'.repeat(600));
  const part = fc.oneof(
    fc.record({ type: fc.constantFrom('text', 'reasoning'), text }),
    fc.record({ type: fc.constant('tool-call'), name: fc.constantFrom('quote', 'made up!'), input: fc.constant({}) }),
  );
  const outcome = fc.oneof(
    fc.record({ status: fc.constant('ok'), output: text }),
    fc.constantFrom({ status: 'background' }, { status: 'denied', error: 'No.' }),
  );
  const step = fc.oneof(
    fc.tuple(fc.constant('turn')),
    fc.tuple(fc.constant('model.responded'), fc.record({ content: fc.array(part, { maxLength: 4 }) })),
    fc.tuple(fc.constantFrom('tool.finished', 'tool.reported'), outcome, fc.nat(3)),
    fc.tuple(fc.constant('model.stopped'), fc.record({ text })),
    fc.tuple(fc.constantFrom('run.steered', 'context.noted'), fc.constant({ text: 'More.' })),
    fc.tuple(fc.constantFrom('model.failed', 'run.resumed', 'run.finished', 'context.configured'), fc.constant({})),
    fc.tuple(
      fc.constant('context.layered'),
      fc.constant({ layer: 'memory', heading: 'Facts:', added: ['a'], removed: [] }),
    ),
    fc.tuple(
      fc.constant('context.compacted'),
      fc.constantFrom({ method: 'stubs' }, { method: 'summary', text: 'Earlier.' }),
      fc.nat(8),
    ),
  );
  const property = fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
    const events = [];
    const ids = [];
    const add = (type, data) => events.push({ seq: events.length + 1, runId: 'run', type, data });
    for (const [type, data, back = 0] of [['turn'], ...steps]) {
      if (type === 'turn') {
        add('run.queued', { message: 'Hello.' });
        add('run.started', { facts: '[Now]' });
      } else {
        const content = data.content?.map((each) => ({ ...each, id: `c${ids.push(ids.length)}` }));
        add(type, { ...data, content, callId: `c${ids.length - back}`, before: events.length + 1 - back });
      }
      expect(faultIn(historyOf(events).entries.map(({ message }) => message))).toBeUndefined();
    }
  });
  fc.assert(property, { seed: 3, numRuns: 400 });
});

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const { runtime, db, model, play, send, ended, cancel, find } = await testRuntime({
  tools: [
    testTool('big', 'read', () => 'result '.repeat(1200)),
    testTool('slow', 'external', () => pause(15), { backgroundAfterMs: 2 }),
    testTool('guarded', 'write', () => 'written', { asksByDefault: true }),
  ],
  env: { FINBAYES_CONTEXT_WINDOW: '12000', FINBAYES_MODEL_SUMMARIZER: 'custom/summarizer' },
});

test('so is every request of real sessions with crashes, stops, approvals and steering, and each is rebuilt as sent', async () => {
  const reply = fc.oneof(
    fc.subarray(['big', 'slow', 'guarded', 'nothing'], { minLength: 1 }).map((names) => calling(...names)),
    fc.constantFrom({ text: 'word '.repeat(1500) }, calling('big'), { status: 400, message: 'maximum context length' }),
  );
  const action = fc.tuple(
    fc.constantFrom('send', 'steer', 'cancel', 'crash', 'crash', 'approve', 'reject'),
    fc.nat(25),
  );
  const seen = new Set();
  const property = fc.asyncProperty(
    fc.array(reply, { minLength: 10 }),
    fc.array(action, { minLength: 8 }),
    async (script, actions) => {
      const replies = [...script];
      play((request) =>
        request.model === 'summarizer' ? { text: 'Earlier.' } : (replies.shift() ?? { text: 'Done.' }),
      );
      const runs = [await send('first')];
      const { sessionId } = runs[0];
      async function decide(decision) {
        const { rows } = await db.raw("select id from approvals where status = 'pending'");
        for (const { id } of rows) await decideApproval(runtime, OWNER, id, { decision, revision: 1 }).catch(() => {});
      }
      for (const [kind, ms] of actions) {
        await pause(ms);
        if (kind === 'send' || kind === 'steer') runs.push(await send('more', { sessionId, steer: kind === 'steer' }));
        else if (kind === 'cancel') await cancel(runs[ms % runs.length]);
        else if (kind === 'crash') await runtime.queue.reissue(sessionId);
        else await decide(kind);
      }
      for (const run of runs) {
        await vi.waitFor(async () => {
          await decide('approve');
          expect((await ended(run)).finishedAt).not.toBeNull();
        }, 20_000);
      }

      const events = await readEvents(db, sessionId);
      const sent = new Set(model.requests.map(({ messages }) => `${messages.length - 1} ${messages[1].content}`));
      for (const run of await Promise.all(runs.map(find))) {
        // A script that repeats a call is a stall, and may have no words left for the wrap-up.
        expect([undefined, 'model_overflow', 'crashed', 'no_answer']).toContain(run.error?.code);
        const attempts = events.filter(({ runId, type }) => runId === run.id && type.startsWith('model.'));
        for (const [index, attempt] of attempts.filter(({ type }) => type === 'model.requested').entries()) {
          const { messages } = await rebuildRequest(db, run, index + 1);
          expect(faultIn(messages)).toBeUndefined();
          expect(messages.at(-1).role).not.toBe('assistant');
          if (attempts[attempts.indexOf(attempt) + 1]?.type !== 'model.responded') continue;
          const onTheWire = messages.flatMap(({ role, content }) => (role === 'tool' ? content : role));
          expect(sent).toContain(`${onTheWire.length} ${messages[0].content[0].text}`);
        }
      }
      for (const { type } of events) seen.add(type);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 25, endOnFailure: true });
  expect([...seen]).toEqual(
    expect.arrayContaining(['context.compacted', 'run.resumed', 'run.steered', 'tool.reported', 'approval.decided']),
  );
}, 180_000);
