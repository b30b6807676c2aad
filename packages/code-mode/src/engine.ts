import { readFile } from 'node:fs/promises'

// TypeScript has this global only in its browser libraries.
declare const WebAssembly: { compile(bytes: Uint8Array): Promise<object> }

let compiled: Promise<object> | undefined

/** QuickJS's code, which holds no state. Every run shares it, since optimising it again would be most of a run's cost. */
export function loadEngine(): Promise<object> {
  const isSource = import.meta.url.endsWith('.ts')
  const file = isSource ? import.meta.resolve('@jitl/quickjs-wasmfile-release-sync/wasm') : 'quickjs.wasm'
  compiled ??= readFile(new URL(file, import.meta.url)).then((bytes) => WebAssembly.compile(bytes))
  return compiled
}
