import { copyFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'

export const entries = { 'code-mode-worker': 'packages/code-mode/src/code-mode-worker.ts' }

export function assets(outdir: string): undefined {
  const wasm = createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm')
  copyFileSync(wasm, join(outdir, 'quickjs.wasm'))
}
