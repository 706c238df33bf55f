'use client';

// The same page, inside the shell.
export { default } from '../error';
