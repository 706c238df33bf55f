/** Where to go after signing in: the page in `?next=`, if it is on this site. */
export function destinationOf(address: string): string {
  const { origin, searchParams } = new URL(address);
  const next = searchParams.get('next') ?? '/';
  const url = URL.canParse(next, origin) ? new URL(next, origin) : null;
  return url?.href.startsWith(`${origin}/`) ? url.href : `${origin}/`;
}

/** People paste the whole link as often as the token in it. */
export const tokenIn = (text: string, name = 'token'): string | null =>
  new URLSearchParams(text.split('#')[1]).get(name);
