import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { catalog } from '@tackle/catalog'
import { readConfigText } from '@tackle/config'
import type { Plugin } from 'esbuild'
import { parseTree } from '../../packages/config/src/yaml-tree.ts'

/** Fills `PARSED_AHEAD` with the built-in presets. */
export const parsePresets: Plugin = {
  name: 'parse-presets',
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]config[\\/]src[\\/]parsed-ahead\.ts$/ }, () => {
      const trees = readdirSync(catalog.presetsFolder).map((name) => {
        const file = join(catalog.presetsFolder, name)
        const text = readConfigText(file)
        return [text, parseTree(text, file)]
      })
      const json = JSON.stringify(trees)
      assert.deepEqual(JSON.parse(json), trees, 'A built-in preset has a value that JSON cannot hold.')
      return { contents: `export const PARSED_AHEAD = new Map(JSON.parse(${JSON.stringify(json)}))` }
    })
  },
}
