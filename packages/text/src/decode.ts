export interface Decoded {
  /** Without the BOM. */
  text: string
  encoding: string
}

export function decode(bytes: Uint8Array): Decoded {
  const wide = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()]
  for (const encoding of wide ? [wide] : ['utf-8', 'gb18030']) {
    try {
      return { text: new TextDecoder(encoding, { fatal: true }).decode(bytes), encoding }
    } catch {
      // Not this encoding: try the next.
    }
  }
  return { text: Buffer.from(bytes).toString('latin1'), encoding: 'iso-8859-1' }
}
