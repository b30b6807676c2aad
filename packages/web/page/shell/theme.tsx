import { useLayoutEffect, useState } from 'preact/hooks'
import { Icon } from '../icon.tsx'
import { words } from '../words/shell.ts'

const THEME_KEY = 'tackle.theme'
const THEMES = ['auto', 'light', 'dark'] as const

export function ThemeButton() {
  const [theme, setTheme] = useState(() => THEMES.find((known) => known === localStorage.getItem(THEME_KEY)) ?? 'auto')
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme
    localStorage.setItem(THEME_KEY, theme)
  }, [theme])
  const next = () => setTheme(THEMES[THEMES.indexOf(theme) + 1] ?? 'auto')
  const name = words.themes[theme]
  return (
    <button type="button" class="quiet" aria-label={words.theme(name)} title={words.changeTheme} onClick={next}>
      <Icon name="theme" /> {name}
    </button>
  )
}
