// The command is CommonJS, since Node's ES module loader costs about as much as all the rest of the start, and only a
// script can be given a code cache. It is cut into parts: one for the start, and others that are read on first use.
// They lie in one file, which the launcher keeps open, so that an upgrade takes no part from under a running tackle.

import { createHash } from 'node:crypto'
import { chmodSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type BuildOptions, build, transform } from 'esbuild'
import { toAscii } from '../ascii.ts'
import { splitIntoChunks } from './chunks.ts'
import { parsePresets } from './parse-presets.ts'
import { leaveOutLibraries } from './required-libraries.ts'
import { joinChunks, MAIN, startChunks } from './start.ts'
import { trimLibraries } from './trim-libraries.ts'

/** Writes the launcher `bin`, and command.cjs beside it. Gives the paths of the sources. */
export async function buildCommand(bin: string, common: BuildOptions): Promise<string[]> {
  const asScript = {
    platform: common.platform,
    target: common.target,
    minify: common.minify,
    format: 'cjs',
    // With no tagged templates, an escape means the same as its character everywhere.
    supported: { 'dynamic-import': false, 'template-literal': false },
  } as const

  const libraries = new Map<string, string>()
  const { chunks, inputs } = await splitIntoChunks({
    ...common,
    entryPoints: [MAIN],
    plugins: [leaveOutLibraries(libraries), parsePresets, trimLibraries],
    define: { 'import.meta.url': '__fileUrl', 'import.meta.resolve': 'undefined' },
  })
  const start = startChunks(chunks)
  const parts = new Map([['start', await joinChunks(start, asScript)]])
  for (const [name, { code }] of chunks) if (!start.has(name)) parts.set(name, (await transform(code, asScript)).code)
  for (const [name, entry] of libraries) {
    const library = await build({ ...common, ...asScript, entryPoints: [entry], write: false, metafile: true })
    parts.set(name, library.outputFiles.map(({ text }) => text).join(''))
    inputs.push(...Object.keys(library.metafile.inputs))
  }

  const { text, ranges } = concatenate(parts)
  writeFileSync(join(dirname(bin), 'command.cjs'), text)
  const hash = createHash('sha256').update(text).digest('hex').slice(0, 16)
  await build({
    absWorkingDir: common.absWorkingDir,
    entryPoints: ['scripts/command/launcher.cts'],
    outfile: bin,
    define: { COMMAND_HASH: JSON.stringify(hash), RANGES_JSON: JSON.stringify(JSON.stringify(ranges)) },
    banner: { js: '#!/usr/bin/env node' },
  })
  chmodSync(bin, 0o755)
  return inputs
}

/** Makes each part a function, in ASCII, and says where it begins and ends. */
function concatenate(parts: Map<string, string>) {
  let text = ''
  const ranges: Record<string, [number, number]> = {}
  for (const [name, code] of parts) {
    const script = `(function (require, module, exports, __fileUrl) {'use strict';${toAscii(code)}});\n`
    ranges[name] = [text.length, text.length + script.length]
    text += script
  }
  return { text, ranges }
}
