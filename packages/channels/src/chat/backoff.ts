import { setTimeout as sleep } from 'node:timers/promises'

const FIRST_WAIT_MS = 1000
const MAX_WAIT_MS = 60_000

/** Waits longer after each failure in a row, or until `signal` aborts. */
export async function backOff(failures: number, signal: AbortSignal): Promise<void> {
  const waitMs = Math.min(FIRST_WAIT_MS * 2 ** (failures - 1), MAX_WAIT_MS)
  await sleep(waitMs, undefined, { signal }).catch(() => {})
}
