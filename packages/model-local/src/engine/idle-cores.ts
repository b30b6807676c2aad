import { availableParallelism, cpus } from 'node:os'

/**
 * Starts to watch the cores. The function that it returns says how many other programs have left idle since.
 * llama.cpp's threads wait for each other at every step, so one too many makes it many times slower.
 */
export function watchCores(): () => number {
  const start = { at: performance.now(), own: process.cpuUsage(), idle: idleMs() }
  return () => {
    const { user, system } = process.cpuUsage(start.own)
    const spare = (idleMs() - start.idle + (user + system) / 1000) / (performance.now() - start.at)
    return Math.max(1, Math.min(availableParallelism(), Math.round(spare)))
  }
}

function idleMs(): number {
  return cpus().reduce((sum, { times }) => sum + times.idle, 0)
}
