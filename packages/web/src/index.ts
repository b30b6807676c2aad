export { openBrowser } from './open-browser.ts'
export { startWebServer } from './server.ts'
