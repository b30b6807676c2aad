import bash from 'highlight.js/lib/languages/bash'
import cpp from 'highlight.js/lib/languages/cpp'
import diff from 'highlight.js/lib/languages/diff'
import go from 'highlight.js/lib/languages/go'
import ini from 'highlight.js/lib/languages/ini'
import java from 'highlight.js/lib/languages/java'
import json from 'highlight.js/lib/languages/json'
import python from 'highlight.js/lib/languages/python'
import rust from 'highlight.js/lib/languages/rust'
import sql from 'highlight.js/lib/languages/sql'
import typescript from 'highlight.js/lib/languages/typescript'
import xml from 'highlight.js/lib/languages/xml'
import yaml from 'highlight.js/lib/languages/yaml'
import { createLowlight } from 'lowlight'
import type { ComponentChild } from 'preact'
import { useMemo } from 'preact/hooks'

const MAX_HIGHLIGHTED_CHARACTERS = 30_000

const lowlight = createLowlight({ bash, cpp, diff, go, ini, java, json, python, rust, sql, typescript, xml, yaml })
lowlight.registerAlias({ typescript: ['javascript', 'js', 'jsx', 'mjs', 'cjs'], cpp: ['c'], bash: ['shell'] })

type Node = ReturnType<typeof lowlight.highlight>['children'][number]

function draw(node: Node): ComponentChild {
  if (node.type === 'text') return node.value
  if (node.type !== 'element') return null
  return <span class={[node.properties.className].flat().join(' ')}>{node.children.map(draw)}</span>
}

/** `language` is a name or a file's extension. */
export function Highlighted({ text, language = '' }: { text: string; language?: string | undefined }) {
  return useMemo(() => {
    const isPlain = text.length > MAX_HIGHLIGHTED_CHARACTERS || !lowlight.registered(language)
    return <code>{isPlain ? text : lowlight.highlight(language, text).children.map(draw)}</code>
  }, [text, language])
}
