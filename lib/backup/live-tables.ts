/** True only of the running processes: who is alive, and how much of each rate is used. A restore keeps the live rows. */
export const LIVE_TABLES = ['workers', 'allowances', 'source_turns'];
