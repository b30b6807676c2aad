// For code that runs at every start, which must not load the installer or the module resolver.

export { hasExtra } from './locate.ts'
export { extraNamed } from './table.ts'
