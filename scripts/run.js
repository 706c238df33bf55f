import { spawnSync } from 'node:child_process';

/**
 * Runs a fixed command line, and ends this process if it fails. It goes through a shell, where Windows keeps `npm`.
 * @param {string} command
 */
export function run(command, cwd = '.') {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1' };
  const { status } = spawnSync(command, { cwd, env, shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}
