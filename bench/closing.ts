export type Closing = (close: () => unknown) => void;

/** Runs a benchmark, and then stops all that it started, last first. */
export async function withClosing(work: (closing: Closing) => Promise<void>): Promise<void> {
  const closers: (() => unknown)[] = [];
  try {
    await work((close) => closers.unshift(close));
  } finally {
    for (const close of closers) await close();
  }
}
