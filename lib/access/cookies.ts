import { createHmac } from 'node:crypto';
import type { Settings } from '@/lib/settings';

const DAY_SECONDS = 86_400;

/** A `session` is one sign-in. A `device` outlasts it, and shows that this browser has been its user's before. */
export const COOKIE_DAYS = { session: 30, device: 365 };

type Kind = keyof typeof COOKIE_DAYS;

export function createCookies({ secret, token }: Settings) {
  // Bound to the owner's token, so that changing it signs every browser out.
  const sign = (text: string) => createHmac('sha256', secret).update(`${text} ${token}`).digest('hex');
  // Browsers share cookies between ports, so two servers on one computer need a name each.
  const nameOf = (kind: Kind) => `finbayes-${sign('name').slice(0, 6)}.${kind}`;

  return {
    sign,
    read: (request: Headers, kind: Kind): string | undefined =>
      (request.get('cookie') ?? '')
        .split(';')
        .map((pair) => pair.trim().split('='))
        .find(([name]) => name === nameOf(kind))?.[1],
    /** The header of a response. An empty value removes the cookie. */
    set(request: Headers, kind: Kind, value: string): [string, string] {
      const seconds = value ? COOKIE_DAYS[kind] * DAY_SECONDS : 0;
      const secure = request.get('origin')?.startsWith('https:') ? '; Secure' : '';
      return ['set-cookie', `${nameOf(kind)}=${value}; Max-Age=${seconds}; Path=/; HttpOnly; SameSite=Lax${secure}`];
    },
  };
}
