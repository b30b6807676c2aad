import type { ChannelType } from './channel-type.ts'

/** Escapes text and cuts it to a type's limit: at a line break where one is near, and never inside a character. */
export function splitText(text: string, type: Pick<ChannelType, 'limit' | 'escape'>): string[] {
  const { limit, escape: disarm = (plain: string) => plain } = type
  const fits = (piece: string) => {
    const escaped = disarm(piece)
    return !limit || (limit.unit === 'bytes' ? Buffer.byteLength(escaped) : escaped.length) <= limit.size
  }
  const pieces: string[] = []
  for (let rest = text.toWellFormed(); rest !== ''; ) {
    const end = endOfPiece(rest, limit?.size ?? rest.length, fits)
    pieces.push(rest.slice(0, end))
    rest = rest.slice(end)
  }
  // Services refuse a message of white space.
  return pieces.filter((piece) => piece.trim()).map(disarm)
}

function endOfPiece(text: string, maxLength: number, fits: (piece: string) => boolean): number {
  if (text.length <= maxLength && fits(text)) return text.length
  let fitting = 1
  let tooLong = Math.min(text.length, maxLength + 1)
  while (tooLong - fitting > 1) {
    const middle = Math.floor((fitting + tooLong) / 2)
    if (fits(text.slice(0, middle))) fitting = middle
    else tooLong = middle
  }
  const afterLine = text.lastIndexOf('\n', fitting - 1) + 1
  if (afterLine > fitting / 2) return afterLine
  const start = new Intl.Segmenter().segment(text.slice(0, fitting + 2)).containing(fitting)?.index
  if (start) return start
  // One character with more marks than a message holds.
  return text.slice(0, fitting).isWellFormed() ? fitting : Math.max(fitting - 1, 2)
}
