import MiniSearch from 'minisearch';
import { z } from 'zod';
import { defineRunTool } from './tool';

const MAX_LOADED = 4;

export const searchTools = defineRunTool({
  name: 'search_tools',
  description: 'Loads more tools, by name or by what they do.',
  effect: 'read',
  input: z.object({ query: z.string().min(1).max(500) }),
  run({ query }, { run }) {
    const deferred = run.tools.filter((tool) => tool.deferred);
    const index = new MiniSearch({ idField: 'name', fields: ['name', 'description'] });
    index.addAll(deferred);
    const named = deferred.filter(({ name }) => query.split(/[\s,]+/).includes(name)).map(({ name }) => name);
    const ranked = index.search(query, { boost: { name: 3 }, prefix: (term) => term.length > 3, fuzzy: 0.2 });
    // Each loaded tool stays in every later request, so weak matches are left out.
    const close = ranked.filter(({ score }) => score >= (ranked[0]?.score ?? 0) / 3).slice(0, MAX_LOADED);
    const names: string[] = named.length ? named : close.map(({ id }) => id);
    if (!names.length) return { loaded: [], hint: 'No tool matches. Try other words, or a name from the list.' };
    run.record('tools.loaded', { names });
    return { loaded: names };
  },
});
