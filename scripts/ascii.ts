const ASCII_ESCAPE_OR_WIDE_CHARACTER = /\\[ -~]|\\?([\u0080-\uffff])/g

/** Escapes what is not ASCII in JavaScript source. esbuild does that too, except in regular expressions. */
export function toAscii(code: string): string {
  return code.replace(ASCII_ESCAPE_OR_WIDE_CHARACTER, (whole, character?: string) =>
    character ? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}` : whole,
  )
}
