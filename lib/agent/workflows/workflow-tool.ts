import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { AppError, messageOf, wrongCall } from '@/lib/base/errors';
import type { WorkflowPlace } from '@/lib/log/events';
import { within } from '../context/identifiers';
import { type CallingRun, defineRunTool } from '../tools/tool';
import { findFile, LIMITS, listFiles } from '../workspace/files';
import { nameOf, readWorkflow, type Workflow } from './format';
import { briefing } from './progress';

const MAX_NAMES_LENGTH = 90;
const NONE = 'No workflow is under way. Begin one with the action "start" and its name.';

const FOLDER = 'workflows';

type Reader = { ownerId: string; asOf?: string; run: CallingRun };

export function readWorkflowFolder(folder: string): Map<string, Workflow> {
  const workflows = new Map<string, Workflow>();
  for (const file of readdirSync(folder).sort()) {
    const name = nameOf(file);
    if (name) workflows.set(name, readWorkflow(file, readFileSync(join(folder, file), 'utf8')));
  }
  return workflows;
}

/** The built-in workflows and those in a user's workspace, which take the place of any with the same name. */
function workflowCatalog(db: Database, builtIn: Map<string, Workflow>) {
  async function filesOf(reader: Reader) {
    const { items } = await listFiles(db, reader.ownerId, { folder: FOLDER, limit: LIMITS.files }, reader);
    return items.map(({ id, path, version }) => ({ id, path, version, name: nameOf(path.slice(FOLDER.length + 1)) }));
  }

  async function open(name: string, files: Awaited<ReturnType<typeof filesOf>>, { ownerId, run }: Reader) {
    const named = files.filter((file) => file.name === name);
    const found = await Promise.all(named.map(({ id, version }) => findFile(db, ownerId, id, version)));
    // Before it is parsed: an error can quote the file too.
    if (found.some(({ outsideText }) => outsideText)) run.markOutsideText();
    const [file, twin] = found;
    if (file && twin) throw new AppError('conflict', 'workflow_twins', { path: file.path, other: twin.path });
    const workflow = file ? readWorkflow(file.path, file.content) : builtIn.get(name);
    if (!workflow) throw new AppError('not_found', 'no_workflow', { name });
    return workflow;
  }

  async function list(reader: Reader) {
    const files = await filesOf(reader);
    const listed = [];
    for (const name of new Set([...builtIn.keys(), ...files.flatMap((file) => file.name ?? [])])) {
      const about = await open(name, files, reader).then(
        ({ description, steps }) => ({ description, steps: steps.length }),
        (error) => ({ error: messageOf(error) }),
      );
      listed.push({ name, ...about });
    }
    return listed;
  }

  return { list, find: async (name: string, reader: Reader) => open(name, await filesOf(reader), reader) };
}

function started(run: CallingRun, name: string, { steps }: Workflow) {
  const current = run.workflow();
  if (current?.status === 'active') {
    throw wrongCall('conflict', `The workflow ${current.name} is under way. Finish it or cancel it first.`);
  }
  const titles = steps.map(({ title }) => title);
  return { name, status: 'active', done: 0, titles, instructions: steps.map((step) => step.instructions) } as const;
}

function moved(run: CallingRun, action: 'advance' | 'cancel'): WorkflowPlace {
  const current = run.workflow();
  if (current?.status !== 'active') throw wrongCall('conflict', NONE);
  const { name, done, titles, movedBy } = current;
  if (action === 'cancel') return { name, status: 'cancelled', done, titles };
  if (movedBy.length) throw wrongCall('conflict', `Step ${done + 1} has only just been handed to you. Do it first.`);
  return { name, status: done + 1 < titles.length ? 'active' : 'completed', done: done + 1, titles };
}

function statusOf(run: CallingRun) {
  const current = run.workflow();
  if (!current) return { text: NONE };
  const { name, status, done, titles } = current;
  return { name, status, done, steps: titles.length, title: titles[done], text: briefing(current) };
}

export function workflowTool(db: Database, builtIn: Map<string, Workflow>) {
  const catalog = workflowCatalog(db, builtIn);
  const known = [...within([...builtIn.keys()], MAX_NAMES_LENGTH), "the user's workflows/<name>.md"].join(', ');
  return defineRunTool({
    name: 'workflow',
    description: `Hands you a fixed procedure one step at a time: start it by name, do the step, advance. Such as ${known}.`,
    effect: 'read',
    input: z.object({
      action: z.enum(['start', 'advance', 'status', 'cancel', 'list']),
      name: z.string().trim().optional(),
    }),
    async run({ action, name }, context) {
      const { run, callId } = context;
      if (action === 'list') return { workflows: await catalog.list(context) };
      // A crash can fall between a change and its call's result. The call then runs again, and must only report.
      if (action === 'status' || run.workflow()?.movedBy.includes(callId)) return statusOf(run);
      if (action !== 'start') run.record('workflow.changed', { callId, ...moved(run, action) });
      else if (name)
        run.record('workflow.changed', { callId, ...started(run, name, await catalog.find(name, context)) });
      else throw wrongCall('bad_request', 'name: is needed to start. The action "list" names the workflows.');
      return statusOf(run);
    },
    summarize: (output) => ('text' in output ? output.text : output),
  });
}
