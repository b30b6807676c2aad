/** Gives a function that tells the whole milliseconds since now. `performance` would load ten of Node's modules. */
export function startStopwatch(): () => number {
  const startedAt = process.uptime()
  return () => Math.round((process.uptime() - startedAt) * 1000)
}
