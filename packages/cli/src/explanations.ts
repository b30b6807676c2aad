import type { Explanation } from '@tackle/host'
import { table } from './output.ts'

export function explanationTable(explanations: readonly Explanation[]): string {
  const rows = explanations.map(({ name, status, bytes, reason }) => [
    name,
    status,
    bytes ? String(bytes) : '-',
    reason,
  ])
  return table([['TOOL', 'STATUS', 'BYTES', 'WHY'], ...rows])
}
