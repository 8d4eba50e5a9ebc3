// Lets the conformance suite load on Node 20. It imports fs.globSync, which came with Node 22,
// for a command that the tests do not run.
import fs from 'node:fs';
import { register } from 'node:module';

const script = source => 'data:text/javascript,' + encodeURIComponent(source);
const widerFs = script(`export * from 'node:fs'; export const globSync = undefined;`);

if (!fs.globSync) {
  register(script(`
    export function resolve(specifier, context, next) {
      const fromSuite = context.parentURL?.includes('/conformance/dist/');
      return next(fromSuite && specifier === 'fs' ? ${JSON.stringify(widerFs)} : specifier, context);
    }`));
}
