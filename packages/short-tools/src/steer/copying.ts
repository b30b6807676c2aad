// Whether a call or an answer keeps to the words that the model was given.

/** A model that has a character in several tokens often puts together one that is not in what it copies. */
export function hasOnlyChineseOf(source: string, text: string): boolean {
  return (
    !/\p{Script=Han}/u.test(source) ||
    (text.match(/[\p{Script=Han}\uFFFD]/gu) ?? []).every((character) => source.includes(character))
  )
}

/** Whether each match of `word` in the text is one in the source. The last may be unfinished, unless the text is whole. */
export function hasOnlyWordsOf(source: string, text: string, isWhole: boolean, word: RegExp): boolean {
  const known: string[] = source.toLowerCase().match(word) ?? []
  return [...text.toLowerCase().matchAll(word)].every(({ 0: found, index }) =>
    !isWhole && index + found.length === text.length
      ? known.some((other) => other.startsWith(found))
      : known.includes(found),
  )
}
