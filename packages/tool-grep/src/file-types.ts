import { ToolError } from '@tackle/host'
import { didYouMean } from '@tackle/text'

/** The names of a type, then its extensions. ripgrep's own list differs between versions, and the other engine has none. */
const TYPES: Record<string, string> = {
  asm: 'asm s S',
  bat: 'bat cmd',
  c: 'c h',
  cmake: 'cmake CMakeLists.txt',
  config: 'cfg conf config ini',
  'cpp c++': 'cpp cc cxx C hpp hh hxx h H inl',
  'cs csharp': 'cs',
  css: 'css scss',
  csv: 'csv',
  dart: 'dart',
  docker: 'dockerfile Dockerfile',
  elixir: 'ex exs eex heex',
  erlang: 'erl hrl',
  go: 'go',
  gradle: 'gradle',
  graphql: 'graphql gql',
  groovy: 'groovy gradle',
  haskell: 'hs lhs',
  html: 'html htm ejs',
  java: 'java jsp jspx properties',
  'js javascript': 'js jsx mjs cjs vue',
  json: 'json',
  kotlin: 'kt kts',
  less: 'less',
  log: 'log',
  lua: 'lua',
  make: 'mk mak Makefile GNUmakefile',
  'md markdown': 'md markdown mdx',
  objc: 'm h',
  perl: 'pl pm',
  php: 'php phtml',
  protobuf: 'proto',
  'ps powershell': 'ps1 psm1 psd1',
  'py python': 'py pyi',
  r: 'r R Rmd',
  rst: 'rst',
  ruby: 'rb gemspec Gemfile Rakefile',
  rust: 'rs',
  sass: 'sass scss',
  scala: 'scala sbt',
  'sh shell': 'sh bash zsh ksh bashrc zshrc',
  sql: 'sql psql',
  svelte: 'svelte',
  swift: 'swift',
  tex: 'tex bib',
  'tf terraform': 'tf tfvars',
  toml: 'toml',
  'ts typescript': 'ts tsx mts cts',
  txt: 'txt',
  vb: 'vb',
  xml: 'xml xsd xsl xslt dtd xhtml',
  yaml: 'yaml yml',
  zig: 'zig',
}

/** Tells a whole name, such as Makefile, from an extension. */
const WHOLE_NAME = /^[A-Z].{3}/

/** Globs of the file names of a type. An extension of any type is a type too. */
export function namesOfType(type: string): string[] {
  const types = Object.entries(TYPES).map(([names, endings]) => ({
    names: names.split(' '),
    endings: endings.split(' '),
  }))
  const wanted = type.toLowerCase().replace(/^\./, '')
  const named = types.find(({ names }) => names.includes(wanted))
  if (named) return named.endings.map((ending) => (WHOLE_NAME.test(ending) ? ending : `*.${ending}`))
  if (types.some(({ endings }) => endings.includes(wanted))) return [`*.${wanted}`]
  const known = types.flatMap(({ names }) => names)
  throw new ToolError('invalid_arguments', `There is no file type "${type}". ${didYouMean(type, known)} Or use glob.`)
}
