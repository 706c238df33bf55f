export const MAX_MEGABYTES = 20;
export const MEGABYTE = 1024 * 1024;

/** Of the text that is taken from an attachment. */
export const MAX_TEXT_MEGABYTES = 5;
