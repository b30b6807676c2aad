import { useLayoutEffect, useState } from 'preact/hooks'
import { Icon } from '../icon.tsx'

const THEME_KEY = 'tackle.theme'
const THEMES = ['auto', 'light', 'dark']

export function ThemeButton() {
  const [theme, setTheme] = useState(() => localStorage.getItem(THEME_KEY) ?? 'auto')
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme
    localStorage.setItem(THEME_KEY, theme)
  }, [theme])
  const next = () => setTheme(THEMES[THEMES.indexOf(theme) + 1] ?? 'auto')
  return (
    <button type="button" class="quiet" aria-label={`Theme: ${theme}`} title="Change the theme" onClick={next}>
      <Icon name="theme" /> {theme}
    </button>
  )
}
