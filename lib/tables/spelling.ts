import { excerpt, refusal } from './refusal';

export type Cell = { line: number; text: string };

type Question<Way, Value> = {
  /** The ways in which such cells are written, the usual one first. */
  ways: Way[];
  read(text: string, way: Way): Value | undefined;
  noun: string;
  /** What to do about a cell that no way reads, and about a file that several ways read differently. */
  hints: { unreadable: string; ambiguous: string };
};

/** The one way that reads every cell, and the values it gives. A file is never read in two ways, or by a guess. */
export function settle<Way, Value>(cells: Cell[], { ways, read, noun, hints }: Question<Way, Value>) {
  let readings = ways.map((way) => ({ way, values: [] as Value[] }));
  for (const { line, text } of cells) {
    readings = readings.filter(({ way, values }) => {
      const value = read(text, way);
      return value !== undefined && values.push(value);
    });
    if (readings.length > 0) continue;
    const isMixed = ways.some((way) => read(text, way) !== undefined);
    const cause = isMixed ? `is written unlike the ${noun}s above it.` : `is not a ${noun}. ${hints.unreadable}`;
    throw refusal(`"${excerpt(text)}" ${cause}`, line);
  }
  const chosen = readings.reduce((first) => first);
  for (const { values } of readings) {
    const index = values.findIndex((value, at) => value !== chosen.values[at]);
    const cell = cells[index];
    if (!cell) continue;
    const both = `${chosen.values[index]} or ${values[index]}`;
    throw refusal(`the ${noun} "${excerpt(cell.text)}" could be ${both}. ${hints.ambiguous}`, cell.line);
  }
  return chosen;
}
