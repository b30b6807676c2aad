import { readFileSync } from 'node:fs'

/** The steps of docs/writing-tools.md in order: a file to write, or commands to run. */
export function tutorialSteps() {
  const page = readFileSync(new URL('../docs/writing-tools.md', import.meta.url), 'utf8')
  return [...page.matchAll(/(?:Put this in\s`(.+)`:\n\n)?```(?:ts|sh)\n([\s\S]*?)```/g)].map(([, file, text]) => ({
    file,
    text,
  }))
}

/** The steps as one shell script. */
export function tutorialScript(steps) {
  return steps.map(({ file, text }) => (file ? `cat > ${file} <<'END'\n${text}END\n` : text)).join('')
}
