/** Of the table `$1`, those that can be written: a generated column follows from the others. */
export const COLUMNS = `
  select attname as name, format_type(atttypid, atttypmod) as type from pg_attribute
  where attrelid = to_regclass($1) and attnum > 0 and not attisdropped and attgenerated = '' order by attnum`;

export type Column = { name: string; type: string };
