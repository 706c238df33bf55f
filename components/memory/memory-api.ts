import type { Json } from '@/components/api';
import type { Memory } from '@/lib/agent/memory/memory';

export const MEMORIES = '/api/v1/memories';

export type Held = Json<Awaited<ReturnType<Memory['list']>>>;
export type Fact = Held['items'][number];
export type Outcome = Awaited<ReturnType<Memory['change']>>;
