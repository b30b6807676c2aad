/** Rounded to two decimals; null where there is nothing to take a share of. */
export function percent(part: bigint, whole: bigint): number | null {
  return whole > 0n ? Number((part * 10_000n + whole / 2n) / whole) / 100 : null
}
