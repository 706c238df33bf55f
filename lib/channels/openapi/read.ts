import { readFile } from 'node:fs/promises';
import { packageFile } from '@/db/package-file';
import type { OpenApi } from './document';

/** `scripts/openapi.js` writes it with each build. */
export const readOpenApi = async (): Promise<OpenApi> =>
  JSON.parse(await readFile(packageFile('dist/openapi.json'), 'utf8'));
