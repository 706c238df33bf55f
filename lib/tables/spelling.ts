import { excerpt, refusalAt } from './refusal';

export type Cell = { line: number; text: string };

type Question<Way, Value> = {
  /** The ways in which such cells are written, the usual one first. */
  ways: Way[];
  read(text: string, way: Way): Value | undefined;
  noun: 'number' | 'date';
};

/** The one way that reads every cell, and the values it gives. A file is never read in two ways, or by a guess. */
export function settle<Way, Value>(cells: Cell[], { ways, read, noun }: Question<Way, Value>) {
  let readings = ways.map((way) => ({ way, values: [] as Value[] }));
  for (const { line, text } of cells) {
    readings = readings.filter(({ way, values }) => {
      const value = read(text, way);
      return value !== undefined && values.push(value);
    });
    if (readings.length > 0) continue;
    const isMixed = ways.some((way) => read(text, way) !== undefined);
    throw refusalAt(line, isMixed ? `mixed_${noun}s` : `not_a_${noun}`, { text: excerpt(text) });
  }
  const chosen = readings.reduce((first) => first);
  for (const { values } of readings) {
    const index = values.findIndex((value, at) => value !== chosen.values[at]);
    const cell = cells[index];
    if (!cell) continue;
    const [one, other] = [chosen.values[index], values[index]].map(String);
    throw refusalAt(cell.line, `ambiguous_${noun}`, { text: excerpt(cell.text), one, other });
  }
  return chosen;
}
