import type { Json } from '@/components/api';
import type { Skills } from '@/lib/agent/skills/skills';

export const SKILLS = '/api/v1/skills';

export type Summary = Awaited<ReturnType<Skills['list']>>[number];
export type Detail = Json<Awaited<ReturnType<Skills['read']>>>;
