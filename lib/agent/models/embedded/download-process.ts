// The child process that downloads one model. Its arguments are the source and the folder.
import { rm, statfs } from 'node:fs/promises';
import { basename } from 'node:path';
import { createModelDownloader, readGgufFileInfo } from 'node-llama-cpp';
import { messageOf } from '@/lib/errors';
import { routeThroughProxy } from '@/lib/proxy';

export type News = { bytes: number; totalBytes: number } | { file: string } | { error: string };

const [modelUri = '', dirPath = ''] = process.argv.slice(2);
const gigabytes = (bytes: number) => `${(bytes / 1e9).toFixed(1)} GB`;

async function download(): Promise<string> {
  const downloader = await createModelDownloader({
    modelUri,
    dirPath,
    onProgress: ({ downloadedSize, totalSize }) => process.send?.({ bytes: downloadedSize, totalBytes: totalSize }),
  });
  const { bavail, bsize } = await statfs(dirPath);
  const needed = downloader.totalSize - downloader.downloadedSize;
  if (needed > bavail * bsize) {
    throw new Error(`it needs ${gigabytes(needed)}, and the disk has ${gigabytes(bavail * bsize)} free`);
  }
  const path = await downloader.download();
  // A sign-in page or a proxy's notice would otherwise be kept as the model.
  await readGgufFileInfo(path, { sourceType: 'filesystem', readTensorInfo: false }).catch(async () => {
    await rm(path);
    throw new Error('what arrived is not a GGUF model');
  });
  return basename(path);
}

process.on('disconnect', () => process.exit());
routeThroughProxy(process.env);
const outcome: News = await download().then(
  (file) => ({ file }),
  (error) => ({ error: `${modelUri} could not be downloaded: ${messageOf(error)}` }),
);
process.send?.(outcome, () => process.exit());
