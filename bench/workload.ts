// What every contestant is given: the same tools, the same results and the same instructions.

export type ToolDefinition = { name: string; description: string; inputSchema: Record<string, unknown> };

export type Workload = { modelUrl: string; databaseUrl: string; system: string; tools: ToolDefinition[] };

export const ANSWER = 'That was the last step.';

export const FIRST_WORD = 'Firstly';

/** About 2 KB as JSON, and different for each page, as real results are. */
export function lookUp(page: number) {
  const rows = Array.from({ length: 40 }, (_, row) => ({
    day: `day-${page * 40 + row}`,
    close: Math.round(Math.abs(Math.sin(page * 40 + row)) * 1e6) / 100,
    volume: Math.round(Math.abs(Math.cos(page * 40 + row)) * 1e8),
  }));
  return { page, rows };
}
