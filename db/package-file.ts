import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// This module sits one folder below the root, as source and inside `dist/`. Next's bundle remembers where it was built,
// which is wrong for an installed package, so its copy takes the answer of the command line's, which loads first.
const shared = globalThis as { finbayesRoot?: string };
shared.finbayesRoot ??= join(fileURLToPath(import.meta.url), '..', '..');
const root = shared.finbayesRoot;

/** A file that ships in the package, by its path from the package's root. */
export const packageFile = (path: string): string => join(/* turbopackIgnore: true */ root, path);
