import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/**
 * A file that ships in the package, by its path from the package's root. This module sits one folder below the root
 * both as source and inside `dist/`. Next's bundle moves it, so pages reach such files through the runtime.
 */
export function packageFile(path: string): string {
  return join(fileURLToPath(import.meta.url), '..', '..', path);
}
