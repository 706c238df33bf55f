import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import type { Database } from '@/db/database';
import { packageFile } from '@/db/package-file';
import type { Problem } from '@/i18n/problem';
import { AppError, Failure, problem, problemOf } from '@/lib/base/errors';
import type { Settings } from '@/lib/base/settings';
import { recordAudit } from '@/lib/log/audit';
import type { News } from './download-process';
import { modelsFolder } from './embedded';
import type { Engine } from './engine';

/** Small enough for a laptop with 8 GB of memory, trained to call tools, at home in English and Chinese, Apache-2.0. */
const RECOMMENDED = 'hf:unsloth/Qwen3.5-4B-GGUF:Q4_K_M';

export type DownloadState = {
  status: 'idle' | 'downloading' | 'done' | 'failed';
  /** The engine is installed before the model is fetched. */
  stage: 'engine' | 'model';
  source: string;
  bytes: number;
  /** Zero until the size is known. */
  totalBytes: number;
  error: string | null;
  errorDetail?: Problem;
};

const NOT_BEGUN = { stage: 'engine', bytes: 0, totalBytes: 0, error: null } as const;

/** One download at a time, in a child process. */
export function createDownload(
  settings: Settings,
  engine: Engine,
  onDone: (file: string, ownerId: string) => Promise<void>,
) {
  const { home, env, stallSeconds = 60 } = settings;
  const offered = env.FINBAYES_EMBEDDED_MODEL ?? RECOMMENDED;
  let state: DownloadState = { status: 'idle', source: offered, ...NOT_BEGUN };
  let child: ChildProcess | undefined;

  function fetchModel(own: DownloadState, ownerId: string, fail: (error: unknown) => void) {
    own.stage = 'model';
    const started = fork(packageFile('dist/download-process.js'), [own.source, modelsFolder(home), engine.folder], {
      execArgv: [],
      env: { ...process.env, ...env },
    });
    // With no network the downloader tries again 150 times, and says nothing.
    const stall = setTimeout(() => {
      fail(new Failure(problem('download_stalled', { seconds: stallSeconds })));
      started.kill();
    }, stallSeconds * 1000);
    started.on('message', (news: News) => {
      if ('bytes' in news && news.bytes !== own.bytes) stall.refresh();
      if ('error' in news) fail(new Failure(news.error));
      else if ('file' in news) onDone(news.file, ownerId).then(() => Object.assign(own, { status: 'done' }), fail);
      else Object.assign(own, news);
    });
    started.on('error', fail).on('exit', (code, signal) => {
      clearTimeout(stall);
      if (code !== 0) fail(new Failure(problem('download_stopped', { cause: String(signal ?? code) })));
    });
    child = started;
  }

  function start(ownerId: string, source = offered): DownloadState {
    if (state.status === 'downloading') {
      if (source === state.source) return state;
      throw new AppError('conflict', 'already_downloading', { source: state.source });
    }
    // Each download has a state of its own, so late news from a cancelled one changes nothing.
    const own: DownloadState = { status: 'downloading', source, ...NOT_BEGUN };
    function fail(error: unknown) {
      const errorDetail = own.errorDetail ?? problemOf(error);
      Object.assign(own, { status: 'failed', error: errorDetail.message, errorDetail });
    }
    engine
      .ready()
      .then(() => state === own && fetchModel(own, ownerId, fail))
      .catch(fail);
    state = own;
    return state;
  }

  /** What has arrived stays, and the next start goes on from there. */
  async function cancel(): Promise<DownloadState> {
    state = { ...state, status: 'idle', error: null, errorDetail: undefined };
    if (child?.kill()) await once(child, 'exit');
    return state;
  }

  return { start, cancel, state: () => state };
}

/** A link's password or query may be a key. */
const withoutKeys = (source: string) => source.replace(/\?.*/, '').replace(/\/\/[^/]*@/, '//');

/** The download as people start and pause it. It is no change to the database, so there is no transaction to share. */
export function audited(db: Database, download: ReturnType<typeof createDownload>) {
  const isRunning = () => download.state().status === 'downloading';
  const audit = (ownerId: string, action: string, source: string) =>
    recordAudit(db, { ownerId, by: 'person', action, target: withoutKeys(source) });
  return {
    state: download.state,
    async start(ownerId: string, source?: string) {
      const wasRunning = isRunning();
      const state = download.start(ownerId, source);
      if (!wasRunning) await audit(ownerId, 'model.download_started', state.source);
      return state;
    },
    async pause(ownerId: string) {
      const wasRunning = isRunning();
      const state = await download.cancel();
      if (wasRunning) await audit(ownerId, 'model.download_paused', state.source);
      return state;
    },
  };
}
