import { type ClassValue, clsx } from 'clsx';
import { twMerge } from 'tailwind-merge';

/** Joins class names. Of two Tailwind classes that conflict, the later wins. */
export const cn = (...classes: ClassValue[]): string => twMerge(clsx(classes));
