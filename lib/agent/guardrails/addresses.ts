/** People often leave the scheme out. */
const TYPED_ADDRESS =
  /(?<![\w@.-])(?:https?:\/\/)?[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,8}(?::\d+)?(?:[/?][^\s"'<>，。；）]{0,2000})?/gi;

/** A URL without what does not change where a request goes or what it carries. */
export function addressOf(text: string): string {
  const url = URL.parse(/^https?:\/\//i.test(text) ? text : `https://${text}`);
  if (!url || url.username || url.password) return text;
  return url.host.replace(/^www\./, '') + url.pathname.replace(/\/$/, '') + url.search;
}

/** The addresses in a person's words. What ends the sentence may or may not be part of one, so both are given. */
export function addressesIn(text: string): string[] {
  return (text.match(TYPED_ADDRESS) ?? [])
    .flatMap((typed) => [typed, typed.replace(/[.,;:!?)\]]{1,3}$/, '')])
    .map(addressOf);
}
