import { render } from 'preact'
import { adoptToken } from './api.ts'
import { App } from './shell/app.tsx'
import './styles/index.css'

adoptToken()
// Pasting a new address into an open tab changes only the fragment, so nothing would load.
addEventListener('hashchange', () => adoptToken() && location.reload())
render(<App />, document.body)
