import { route } from '@/lib/http/route';

export const GET = route(
  { summary: "Lists the chat apps, each with its bot's name once it is set up." },
  ({ runtime, user }) => runtime.chatApps.list(user),
);
