import type { ModelReply, ModelRequest } from '@tackle/host'
import type { Config } from './config.ts'
import { Engine, type EngineOptions } from './engine/engine.ts'
import { requireModel } from './missing.ts'
import { ModelStore } from './store.ts'

// A model takes gigabytes, so every chat and subagent of the process shares the one that is loaded, and takes its turn.
let loaded: { key: string; engine: Engine } | undefined
let queue: Promise<unknown> = Promise.resolve()

/** Rejects as soon as the request is cancelled, while the batch under way may still be ending. */
export function requestLocally(request: ModelRequest, config: Config, home: string): Promise<ModelReply> {
  const { signal } = request
  const reply = queue.then(async () => {
    signal.throwIfAborted()
    const engine = await engineFor({ ...config, home, file: await fileFor(request, home) }, signal)
    return engine.reply(request)
  })
  queue = reply.catch(() => {})
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason)
    signal.addEventListener('abort', abort)
    reply.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}

async function fileFor(request: ModelRequest, home: string): Promise<string> {
  const { kind, path } = requireModel(request.model.name, home)
  if (kind === 'file') return path
  const { ggufOfFolder } = await import('./folder.ts')
  return ggufOfFolder(path, new ModelStore(home), request)
}

async function engineFor(options: EngineOptions, signal: AbortSignal): Promise<Engine> {
  const key = JSON.stringify(options)
  if (loaded?.key === key) return loaded.engine
  const old = loaded
  loaded = undefined
  await old?.engine.dispose()
  loaded = { key, engine: await Engine.load(options, signal) }
  return loaded.engine
}
