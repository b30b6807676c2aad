import { readFileSync } from 'node:fs'
import type { Plugin } from 'esbuild'

/** Work that a library does at each start, and that the command has no use for. */
const TRIMS: { file: RegExp; edits: [from: string, to: string][] }[] = [
  {
    // It names each closure, and notes the stack of each registration, for traces that would show only minified code.
    // It also makes an error at each use of a service, in case that should fail.
    file: /[\\/]cordis[\\/]lib[\\/]index\.js$/,
    edits: [
      ['__defProp(target, "name", { value, configurable: true })', 'target'],
      ['{ offset: 1, error: new Error() }', '{ offset: 1, error: { stack: "" } }'],
      ['const outerError = new Error();', 'const outerError = { stack: "" };'],
      ['new Error(`cannot get property', 'unthrown(`cannot get property'],
      [
        'function enhanceError(error) {',
        'const unthrown = (message) => ({ message }); function enhanceError({ message }) { const error = new Error(message);',
      ],
    ],
  },
  {
    // Only a subcommand that is another program needs it.
    file: /[\\/]commander[\\/]lib[\\/]command\.js$/,
    edits: [["require('node:child_process')", "{ spawn: (...args) => require('node:child_process').spawn(...args) }"]],
  },
]

export const trimLibraries: Plugin = {
  name: 'trim-libraries',
  setup(bundler) {
    for (const { file, edits } of TRIMS) {
      bundler.onLoad({ filter: file }, ({ path }) => {
        const source = readFileSync(path, 'utf8')
        const stale = edits.find(([from]) => source.split(from).length !== 2)
        if (stale) throw new Error(`${path} no longer has exactly one ${stale[0]}. Mend trim-libraries.ts.`)
        return { contents: edits.reduce((text, [from, to]) => text.replace(from, to), source) }
      })
    }
  },
}
