/** `indexOf` skips well only by this much of the end of what it seeks. With more, it can take time by the square. */
const LONGEST_FOR_INDEX_OF = 250

/** Where a text has `sought`, in linear time. With `mayOverlap`, a match can start inside the one before it. */
export function occurrences(text: string, sought: string, mayOverlap: boolean): Generator<number> {
  return (sought.length > LONGEST_FOR_INDEX_OF ? byPrefixes : byIndexOf)(text, sought, mayOverlap)
}

function* byIndexOf(text: string, sought: string, mayOverlap: boolean): Generator<number> {
  const stride = mayOverlap ? 1 : sought.length
  for (let at = text.indexOf(sought); at >= 0; at = text.indexOf(sought, at + stride)) yield at
}

/** The method of Knuth, Morris and Pratt. */
function* byPrefixes(text: string, sought: string, mayOverlap: boolean): Generator<number> {
  /** For each length of a match, the longest shorter one that ends at the same place. */
  const fallback = new Int32Array(sought.length + 1)
  const extend = (length: number, code: number) => {
    let matched = length
    while (matched > 0 && sought.charCodeAt(matched) !== code) matched = fallback[matched] ?? 0
    return sought.charCodeAt(matched) === code ? matched + 1 : 0
  }
  for (let i = 1; i < sought.length; i++) fallback[i + 1] = extend(fallback[i] ?? 0, sought.charCodeAt(i))

  for (let at = 0, matched = 0; at < text.length; at++) {
    matched = extend(matched, text.charCodeAt(at))
    if (matched < sought.length) continue
    yield at + 1 - matched
    matched = mayOverlap ? (fallback[matched] ?? 0) : 0
  }
}
