import { z } from 'zod';
import { createRanking } from '@/lib/search/ranking';
import { soughtIn } from '@/lib/search/terms';
import { defineRunTool } from './tool';

const MAX_LOADED = 4;

export const searchTools = defineRunTool({
  name: 'search_tools',
  description: 'Loads more tools, by name or by what they do.',
  effect: 'read',
  input: z.object({ query: z.string().min(1).max(500) }),
  run({ query }, { run }) {
    const deferred = run.tools.filter((tool) => tool.deferred);
    const ranking = createRanking<string>(soughtIn(query), { prefixFrom: 4, fuzzy: 0.2 });
    for (const { name, description } of deferred) ranking.add(name, description, name);
    const named = deferred.filter(({ name }) => query.split(/[\s,]+/).includes(name)).map(({ name }) => name);
    const ranked = ranking.matches();
    // Each loaded tool stays in every later request, so weak matches are left out.
    const close = ranked.filter(({ score }) => score >= (ranked[0]?.score ?? 0) / 3).slice(0, MAX_LOADED);
    const names = named.length ? named : close.map(({ item }) => item);
    if (!names.length) return { loaded: [], hint: 'No tool matches. Try other words, or a name from the list.' };
    run.record('tools.loaded', { names });
    return { loaded: names };
  },
});
