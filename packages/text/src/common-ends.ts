/** How many units the texts share at the start and then at the end, never half of a surrogate pair. */
export function commonEnds(a: string, b: string): [number, number] {
  const shorter = Math.min(a.length, b.length)
  let head = 0
  let tail = 0
  while (head < shorter && a.charCodeAt(head) === b.charCodeAt(head)) head++
  if (splitsPair(a, head)) head--
  while (head + tail < shorter && a.charCodeAt(a.length - 1 - tail) === b.charCodeAt(b.length - 1 - tail)) tail++
  if (splitsPair(a, a.length - tail)) tail--
  return [head, tail]
}

export function splitsPair(text: string, offset: number): boolean {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff
}
