/** A query waits this long first, so that one which the next key press replaces is never sent. */
export const settle = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 120));
