import { render } from 'preact'
import { adoptToken, stayPresent } from './api.ts'
import { App } from './shell/app.tsx'
import './styles/index.css'
import { language } from './words/language.ts'

document.documentElement.lang = language
adoptToken()
stayPresent()
// Pasting a new address into an open tab changes only the fragment, so nothing would load.
addEventListener('hashchange', () => adoptToken() && location.reload())
render(<App />, document.body)
