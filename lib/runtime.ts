import { randomUUID } from 'node:crypto';
import { openDatabase } from '@/db/database';
import { openAccess } from './access/access';
import { createModels } from './agent/models/models';
import { defineRole } from './agent/role';
import type { Tool } from './agent/tools/tool';
import { createToolbox } from './agent/tools/toolbox';
import { createFinance } from './finance/finance';
import { openQueue } from './jobs/queue';
import { startUpkeep } from './jobs/upkeep';
import { startWorker } from './jobs/worker';
import { openBus } from './log/bus';
import type { Settings } from './settings';

/** The one place where the parts are put together. Every process has all of them; only some start a worker. */
export async function openRuntime(settings: Settings, moreTools: Tool[] = []) {
  const db = await openDatabase({ url: settings.databaseUrl, home: settings.home });
  const bus = await openBus(db);
  const queue = await openQueue({ db, bus });
  const access = await openAccess(db, settings);
  const models = await createModels({ db, settings });
  const finance = await createFinance({ db, settings });
  const tools = createToolbox([...finance.tools, ...moreTools], finance.contextFor);
  const roles = { main: defineRole({ instructions: finance.instructions, tools, maxSteps: settings.maxSteps }) };
  const stopUpkeep = startUpkeep(db);
  let worker: Awaited<ReturnType<typeof startWorker>> | undefined;

  return {
    /** Tells this process from whatever else may answer on its port. */
    instance: randomUUID(),
    settings,
    db,
    bus,
    queue,
    access,
    models,
    finance,
    tools,
    async startWorker() {
      worker = await startWorker({ db, bus, queue }, { db, roles, models });
    },
    async close() {
      stopUpkeep();
      await worker?.stop();
      await models.close();
      await queue.close();
      await bus.close();
      await db.close();
    },
  };
}

export type Runtime = Awaited<ReturnType<typeof openRuntime>>;
