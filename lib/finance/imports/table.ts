import { findHeader, type Header, type Names } from './header';
import { KINDS, type Kind, kindOf, SIGNS } from './kinds';
import { refusal } from './refusal';
import { textOf } from './text';

/** Finds the table in a file, however it was saved. `rowsOf` in `rows.ts` then gives its rows. */
export async function openTable(bytes: Uint8Array, kind: Kind, names: Names) {
  const { text, encoding } = await textOf(bytes);
  return { text, encoding, header: findHeader(text, Object.values({ ...SIGNS, ...names }), KINDS[kind].example) };
}

/** Tells a table of another kind what it is. */
export function expectKind(header: Header, wanted: Kind): void {
  const kind = kindOf(header) ?? wanted;
  if (kind === wanted) return;
  throw refusal(`this looks like ${KINDS[kind].is}, not ${KINDS[wanted].is}. ${KINDS[kind].hint}`.trim(), header.line);
}
