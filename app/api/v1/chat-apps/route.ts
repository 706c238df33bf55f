import { route } from '@/lib/http/route';

/** Lists the chat apps, each with its bot's name once it is set up. */
export const GET = route({}, ({ runtime, user }) => runtime.chatApps.list(user));
