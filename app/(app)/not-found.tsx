// The same page, inside the shell.
export { default } from '../not-found';
