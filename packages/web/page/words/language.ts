const LANGUAGE_KEY = 'tackle.language'

/** Each under the name that its own readers know it by. */
export const LANGUAGE_NAMES = { en: 'English', 'zh-CN': '中文' }

export type Language = keyof typeof LANGUAGE_NAMES

/** The one chosen with the switch, or else the first of the browser's that the page has. */
export const language: Language = findLanguage([localStorage.getItem(LANGUAGE_KEY) ?? '', ...navigator.languages])

/** A dictionary in the page's language. The type checker holds the Chinese to the keys of the English. */
export function translated<Words>(english: Words, chinese: NoInfer<Words>): Words {
  return language === 'en' ? english : chinese
}

/** Dictionaries are picked as the page loads. Drafts outlive that, and turns run in the server. */
export function switchLanguage(to: Language): void {
  localStorage.setItem(LANGUAGE_KEY, to)
  location.reload()
}

function findLanguage(wanted: string[]): Language {
  const first = wanted.find((tag) => /^(en|zh)\b/i.test(tag))
  return first?.toLowerCase().startsWith('zh') ? 'zh-CN' : 'en'
}
