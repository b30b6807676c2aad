import type { Plugin } from 'esbuild'

/** Loaded by a `require` on first use, at which the bundler does not split. */
const LIBRARIES = /^(chardet|iconv-lite|yaml)$/

/** Keeps those libraries out of a bundle, and notes the entry file of each by the name of the part that is to hold it. */
export function leaveOutLibraries(entries: Map<string, string>): Plugin {
  return {
    name: 'leave-out-libraries',
    setup(bundler) {
      bundler.onResolve({ filter: LIBRARIES }, async ({ path, resolveDir, pluginData }) => {
        if (pluginData === entries) return undefined
        const resolved = await bundler.resolve(path, { kind: 'require-call', resolveDir, pluginData: entries })
        if (resolved.errors.length > 0) return { errors: resolved.errors }
        const name = `./${path}.js`
        entries.set(name, resolved.path)
        return { path: name, external: true }
      })
    },
  }
}
