/** A download that no browser shows as a page, whatever the file's name or content. */
export function download({ path, content }: { path: string; content: string }): Response {
  // RFC 8187 also reserves the four characters that encodeURIComponent leaves.
  const name = encodeURIComponent(path.slice(path.lastIndexOf('/') + 1)).replace(
    /['()*]/g,
    (character) => `%${character.charCodeAt(0).toString(16)}`,
  );
  return new Response(content, {
    headers: {
      'content-type': 'application/octet-stream',
      'content-disposition': `attachment; filename*=UTF-8''${name}`,
      'content-security-policy': "default-src 'none'; sandbox",
    },
  });
}
