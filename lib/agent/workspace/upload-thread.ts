import { AppError } from '@/lib/base/errors';
import { wellFormed } from '@/lib/base/text';
import { contentsOf } from '@/lib/tables/contents';
import { MAX_TEXT_MEGABYTES, MEGABYTE } from '@/lib/tables/limits';
import { serve } from '@/lib/tables/reply';

const SAMPLE_LENGTH = 4096;

type Extract = { text: string; format: 'text' | 'pdf' | 'workbook'; pages?: number; blankPages?: number };

async function fromPdf(bytes: Uint8Array): Promise<Extract> {
  const pages = await (await import('@/lib/tables/pdf')).pagesOf(bytes);
  const blankPages = pages.filter((page) => !page).length;
  if (blankPages === pages.length) {
    throw new AppError('unprocessable', 'pdf_is_scan');
  }
  const marked = pages.map((page, index) => `[Page ${index + 1}]\n${page || '[No text. It may be a scan.]'}`);
  return { text: marked.join('\n\n'), format: 'pdf', pages: pages.length, blankPages };
}

async function extract(bytes: Uint8Array): Promise<Extract> {
  const contents = await contentsOf(bytes);
  if (contents.kind === 'workbook') {
    return { text: contents.sheets.map(({ name, csv }) => `[Sheet ${name}]\n${csv}`).join('\n'), format: 'workbook' };
  }
  if (contents.kind === 'other' && contents.extension === 'pdf') return fromPdf(contents.bytes);
  if (contents.kind === 'text' && !contents.text.slice(0, SAMPLE_LENGTH).includes('\0')) {
    return { text: contents.text, format: 'text' };
  }
  const type = contents.kind === 'other' ? contents.extension.toUpperCase() : 'binary';
  throw new AppError('unprocessable', 'not_attachable', { type });
}

async function text(bytes: Uint8Array): Promise<Extract> {
  const extracted = await extract(bytes);
  if (Buffer.byteLength(extracted.text) > MAX_TEXT_MEGABYTES * MEGABYTE) {
    throw new AppError('too_large', 'too_much_text', { megabytes: MAX_TEXT_MEGABYTES });
  }
  return { ...extracted, text: wellFormed(extracted.text) };
}

export const readers = { text };

export default serve(readers);
