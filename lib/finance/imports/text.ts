import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import chardet from 'chardet';
import { fileTypeFromBuffer } from 'file-type';
import iconv from 'iconv-lite';
import { MAX_MEGABYTES, refusal } from './options';

const SAMPLE_BYTES = 16_384;
const LONG_LINE = /^.{20001}/m;
const WORKBOOKS = ['xlsx', 'xlsm', 'ods', 'cfb'];

function unzip(bytes: Buffer): Promise<Buffer> {
  return promisify(gunzip)(bytes, { maxOutputLength: MAX_MEGABYTES * 1024 * 1024 }).catch(() => {
    throw refusal(`The gzip file is damaged, or holds more than ${MAX_MEGABYTES} MB.`);
  });
}

/** The text of a table, which may be gzipped. A file of another type is told what it is. */
export async function textOf(upload: Buffer) {
  const type = await fileTypeFromBuffer(upload);
  if (type && WORKBOOKS.includes(type.ext)) throw refusal('This is a workbook. Save its sheet of prices as CSV.');
  // The mark that begins UTF-16 text is also how a frame of MPEG audio begins.
  if (type && !['gz', 'mp1'].includes(type.ext)) {
    throw refusal(`This is a ${type.ext.toUpperCase()} file, not a CSV table of prices.`);
  }
  const bytes = type?.ext === 'gz' ? await unzip(upload) : upload;
  const encoding = chardet.detect(bytes.subarray(0, SAMPLE_BYTES)) ?? 'UTF-8';
  if (!iconv.encodingExists(encoding)) throw refusal(`The text is in ${encoding}. Save it as UTF-8.`);
  const text = iconv.decode(bytes, encoding);
  if (!text.trim()) throw refusal('The file is empty.');
  if (/^\s*(\{\s*"|\[\s*[[{])/.test(text)) throw refusal('This is JSON, not a CSV table of prices.');
  if (/^\s*<(!doctype|html)/i.test(text)) throw refusal('This is a web page, not a CSV table of prices.');
  if (LONG_LINE.test(text)) throw refusal('A line is longer than 20,000 characters, which no table of prices needs.');
  return { text, encoding };
}
