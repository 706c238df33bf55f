import { route } from '@/lib/http/route';

export const GET = route({}, ({ runtime }) => runtime.models.list());
