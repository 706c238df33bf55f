// The programs that some tests need and npm does not install.
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const PATH = (process.env.PATH ?? '').split(delimiter);

/** The folder that holds `initdb` and `postgres`. Debian keeps it off the PATH. */
export function findPostgres() {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).reverse() : [];
  const folders = [...PATH, ...versions.map((version) => join(DEBIAN_POSTGRES, version, 'bin'))];
  return folders.find((folder) => ['initdb', 'postgres'].every((name) => existsSync(join(folder, name))));
}

export function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  return (
    process.env.CHROMIUM_PATH || names.flatMap((name) => PATH.map((folder) => join(folder, name))).find(existsSync)
  );
}
