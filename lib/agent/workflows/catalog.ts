import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from '@/db/database';
import { AppError, messageOf } from '@/lib/errors';
import type { CallingRun } from '../tools/tool';
import { findFile, LIMITS, listFiles } from '../workspace/files';
import { nameOf, readWorkflow, type Workflow } from './format';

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
export function workflowCatalog(db: Database, builtIn: Map<string, Workflow>) {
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
