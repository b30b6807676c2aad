/** An amount of US dollars, with enough digits to tell small ones apart. */
export function formatCost(dollars: number): string {
  if (dollars === 0 || dollars >= 1) return `$${dollars.toFixed(2)}`
  return `$${dollars.toFixed(dollars >= 0.0001 ? 4 : 6)}`
}
