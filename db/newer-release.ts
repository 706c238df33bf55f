export const newerRelease = (what: string) =>
  `This ${what} was written by a newer release of FinBayes. Upgrade FinBayes to open it.`;
