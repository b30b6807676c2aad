/** Whether a text fits a pattern in which `*` stands for any run of characters. */
export function matchesWildcard(pattern: string, text: string): boolean {
  if (!pattern.includes('*')) return pattern === text
  const [head = '', ...middle] = pattern.split('*')
  const tail = middle.pop() ?? ''
  let offset = head.length
  for (const piece of middle) {
    const found = text.indexOf(piece, offset)
    if (found < 0) return false
    offset = found + piece.length
  }
  return text.startsWith(head) && text.slice(offset).endsWith(tail)
}
