// A name on Linux is any bytes. In one that is not UTF-8, as in GBK, each byte above ASCII is kept as a lone surrogate.

import { isUtf8 } from 'node:buffer'

const ESCAPE_BASE = 0xdc00
const ESCAPED = /([\udc80-\udcff])/u

export function pathFromBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString()
  const escaped = (character: string) => String.fromCharCode(ESCAPE_BASE + character.charCodeAt(0))
  const names = bytes.toString('latin1').split('/')
  return names
    .map((name) => {
      const own = Buffer.from(name, 'latin1')
      return isUtf8(own) ? own.toString() : name.replace(/[\x80-\xff]/g, escaped)
    })
    .join('/')
}

export function bytesOf(path: string): Buffer {
  if (path.isWellFormed()) return Buffer.from(path)
  const pieces = path.split(ESCAPED)
  return Buffer.concat(
    pieces.map((piece) => (ESCAPED.test(piece) ? Buffer.of(piece.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(piece))),
  )
}
