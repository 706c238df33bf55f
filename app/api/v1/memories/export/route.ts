import { route } from '@/lib/http/route';

const headers = {
  'content-type': 'text/markdown; charset=utf-8',
  'content-disposition': 'attachment; filename="MEMORY.md"',
};

export const GET = route(
  { summary: 'Downloads your memory as MEMORY.md.' },
  async ({ user, runtime }) => new Response(await runtime.memory.asMarkdown(user.id), { headers }),
);
