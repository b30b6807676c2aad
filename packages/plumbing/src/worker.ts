import type { Worker, WorkerOptions } from 'node:worker_threads'

/**
 * Starts the worker `name`, which lies beside the module at `callerUrl`: as `name.ts` in the source, and as `name.js`
 * in the bundle, whose entries list it.
 */
export async function startWorker(name: string, callerUrl: string, options: WorkerOptions = {}): Promise<Worker> {
  const { Worker } = await import('node:worker_threads')
  if (!callerUrl.endsWith('.ts')) return new Worker(new URL(`${name}.js`, callerUrl), options)
  // A worker does not inherit the loader that runs the source.
  const tsx = JSON.stringify(import.meta.resolve('tsx/esm/api'))
  const source = JSON.stringify(new URL(`${name}.ts`, callerUrl))
  const boot = `import(${tsx}).then(({ register }) => { register(); return import(${source}) })`
  return new Worker(boot, { ...options, eval: true, execArgv: [] })
}
