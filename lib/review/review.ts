import { readFileSync } from 'node:fs';
import { packageFile } from '@/db/package-file';
import type { Problem } from '@/i18n/problem';
import { dailyObstacle } from '@/lib/agent/budget/daily-limit';
import { sharedPrompt } from '@/lib/agent/context/requests';
import type { Memory } from '@/lib/agent/memory/memory';
import { memoryLayer } from '@/lib/agent/memory/memory-tools';
import type { Agent, Hooks, Role } from '@/lib/agent/scope';
import { skillsLayer } from '@/lib/agent/skills/load-skill';
import type { Skills } from '@/lib/agent/skills/skills';
import { adding, type BoundTool, type Toolbox, toolsWhere } from '@/lib/agent/tools/toolbox';
import { WEB_TOOLS } from '@/lib/agent/web/names';
import { problemOf } from '@/lib/base/errors';
import type { Settings } from '@/lib/base/settings';
import { recordAudit } from '@/lib/log/audit';
import type { Backend, Job } from '@/lib/queue/queue';
import { evalCaseChange, memoryChange, recalibrationChange, skillChange } from './changes';
import { decideProposal, shareLesson } from './decide';
import { preempt, shouldYield } from './preempt';
import { createInbox } from './proposals';
import { proposeChange } from './propose-change';
import { readRun } from './read-run';
import { reviewingModel } from './reading';
import { startDueRounds, startRound } from './start-round';

/** The sixteenth is the wrap-up. */
const MAX_STEPS = 15;
/** The person may send their next message at once. */
const GATHER_MS = 3000;
/** For the rounds that no run brings on: the night's, and those for resolved forecasts. */
const EVERY_MS = 5 * 60_000;

/** It reads text from anywhere with nobody watching, so it gets no way to the web, nor to chats that it was not given. */
const WITHHELD = [...WEB_TOOLS, 'search_history'];

const mayRead = ({ name, callable }: BoundTool) =>
  (callable && !WITHHELD.includes(name)) || name === 'search_tools' || name === 'read_result';

type ReviewOptions = {
  backend: Backend;
  settings: Settings;
  models: Agent['models'];
  memory: Memory;
  skills: Skills;
  tools(): Promise<Toolbox>;
  hooks(maxSteps: number, first: Hooks['beforeStep']): Hooks;
};

/** The slow loop: a role that can only propose, the job that starts it, and the admin's decisions. */
export function createReview({ backend, settings, models, memory, skills, tools, hooks }: ReviewOptions) {
  const { db } = backend;
  const fact = memoryChange(db, memory);
  const kinds = {
    memory: fact,
    skill: skillChange(skills),
    eval_case: evalCaseChange(db),
    recalibration: recalibrationChange(db, fact),
  };
  const withOwn = adding([readRun(db, settings), proposeChange(db, kinds)]);
  const role: Role = {
    instructions: sharedPrompt(readFileSync(packageFile('lib/review/reviewer.md'), 'utf8').trim()),
    layers: [skillsLayer(skills), memoryLayer(memory)],
    tools: async () => withOwn(toolsWhere(await tools(), mayRead)),
    holdsBack: shouldYield,
    hooks: hooks(MAX_STEPS, [preempt]),
  };

  async function obstacle(ownerId: string): Promise<Problem | undefined> {
    const limited = await dailyObstacle(db, settings, 'background', ownerId);
    if (limited) return limited.cause;
    const id = await reviewingModel(db, settings, ownerId);
    return models.resolve({ role: 'reviewer', id }).then(() => undefined, problemOf);
  }

  const startDue = (now?: Date) => startDueRounds(backend, settings, obstacle, now);

  return {
    role,
    startDue,
    job: {
      follows: "run.origin in ('person', 'review') and run.parent_id is null",
      delayMs: GATHER_MS,
      everyMs: EVERY_MS,
      run: () => startDue(),
    } satisfies Job,
    startByHand: (ownerId: string) =>
      db.transaction(async () => {
        const id = await startRound(backend, settings, ownerId, ['manual']);
        await recordAudit(db, { ownerId, by: 'person', action: 'round.started', target: id });
        return id;
      }),
    inbox: createInbox(db, kinds),
    share: shareLesson.bind(null, db, kinds),
    decide: decideProposal.bind(null, backend, kinds),
  };
}
