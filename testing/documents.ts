import { strToU8, zipSync } from 'fflate';

const LATIN = '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>';
// Named and not embedded, as in many Chinese reports.
const CHINESE = `<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [
  << /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light
     /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >>
     /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >> >> ] >>`;
const LOCK = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${'ab'.repeat(32)}> /U <${'cd'.repeat(32)}> >>`;

function drawing(line: string) {
  if (!/\p{sc=Han}/u.test(line)) return `/Latin 10 Tf (${line}) '`;
  return `/Chinese 10 Tf <${Buffer.from(line, 'utf16le').swap16().toString('hex')}> '`;
}

/** A PDF with these texts as its pages. An empty one stands for a scanned page. */
export function pdfOf(pages: string[], { locked = false } = {}) {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${3 + 2 * index} 0 R`).join(' ')}]
        /MediaBox [0 0 612 792] /Resources << /Font << /Latin ${LATIN} /Chinese ${CHINESE} >> >> >>`,
    ...pages.flatMap((text, index) => {
      const stream = text ? `BT 12 TL 40 760 Td ${text.split('\n').map(drawing).join(' ')} ET` : '0 0 612 792 re f';
      const page = `<< /Type /Page /Parent 2 0 R /Contents ${4 + 2 * index} 0 R >>`;
      return [page, `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`];
    }),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${locked ? LOCK : ''} >>`;
  return Buffer.from(`${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF`);
}

const SCHEMAS = 'http://schemas.openxmlformats.org';

type Cell = string | number | Date;

function cellOf(value: Cell, at: string) {
  if (value instanceof Date) return `<c r="${at}" s="1"><v>${value.getTime() / 86_400_000 + 25_569}</v></c>`;
  if (typeof value === 'number') return `<c r="${at}"><v>${value}</v></c>`;
  return `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
}

function sheetOf(rows: Cell[][]) {
  const cells = (row: Cell[], number: number) =>
    row.map((value, column) => cellOf(value, `${'ABCDEFGH'[column]}${number}`)).join('');
  const data = rows.map((row, index) => `<row r="${index + 1}">${cells(row, index + 1)}</row>`);
  return `<worksheet><sheetData>${data.join('')}</sheetData></worksheet>`;
}

/** An .xlsx file, from rows by the name of their sheet. `more` adds parts to the archive. */
export function workbookOf(sheets: Record<string, Cell[][]>, more = {}) {
  const each = (write: (name: string, n: number) => string) => Object.keys(sheets).map(write).join('');
  const relation = `${SCHEMAS}/officeDocument/2006/relationships`;
  const parts = {
    '[Content_Types].xml':
      '<Types><Override PartName="/xl/workbook.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/></Types>',
    'xl/workbook.xml': `<workbook xmlns:r="${relation}"><sheets>${each((name, n) => `<sheet name="${name}" r:id="s${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, n) => `<Relationship Id="s${n}" Type="${relation}/worksheet" Target="${n}.xml"/>`)}<Relationship Id="t" Type="${relation}/styles" Target="styles.xml"/></Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    ...Object.fromEntries(Object.values(sheets).map((rows, n) => [`xl/${n}.xml`, sheetOf(rows)])),
  };
  const entries = Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]);
  return Buffer.from(zipSync({ ...Object.fromEntries(entries), ...more }, { level: 1 }));
}
