// Time that leaves out a laptop's sleep. No clock of Node's does that everywhere, so a sleep is told by a late tick.

const TICK_MS = 250;
/** Longer than a busy process keeps a timer waiting. */
const SHORTEST_SLEEP_MS = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const listeners = new Set<(sleptMs: number) => void>();
let lastTick = Date.now();
let slept = 0;

/** Tells the listeners of a sleep that has just ended. On waking, other code may run before the next tick does. */
export function checkForSleep(): void {
  const gap = Date.now() - lastTick;
  lastTick += gap;
  if (gap < SHORTEST_SLEEP_MS) return;
  slept += gap;
  for (const listener of listeners) listener(gap);
}

setInterval(checkForSleep, TICK_MS).unref();

/** Gives the function that stops listening. */
export function onWake(listener: (sleptMs: number) => void): () => void {
  checkForSleep();
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** A `setTimeout` that stands still during a sleep. Gives the function that clears it. */
export function awakeTimeout(action: () => void, ms: number): () => void {
  function awakeNow() {
    checkForSleep();
    return Date.now() - slept;
  }
  const dueAt = awakeNow() + ms;
  const sleptBefore = slept;
  let timer = setTimeout(fire, Math.min(ms, LONGEST_TIMER_MS));
  function fire() {
    const leftMs = Math.min(ms, dueAt - awakeNow());
    if (slept === sleptBefore || leftMs <= 0) action();
    else timer = setTimeout(fire, Math.min(leftMs, LONGEST_TIMER_MS));
  }
  return () => clearTimeout(timer);
}
