import { protectOperators, restoreOperators } from '@/lib/base/markdown';

const MARKUP = /^\|[-:| ]+$|^#+ |^[-*] |^\| | \|$|\*\*|`/gm;

/** Markdown as one would read it, for a line or two in a list. */
export const plainText = (markdown: string): string =>
  restoreOperators(protectOperators(markdown).replace(MARKUP, '').replaceAll(' | ', ' · '));
