import product from '../../../../package.json' with { type: 'json' }
import { sourceFiles, type ToolNames } from './templates.ts'

/** A package that lives anywhere. tackle loads it as it is; `npm install` is only for its tests and types. */
export function standaloneFiles(names: ToolNames): Record<string, string> {
  const { tsx, typescript, '@types/node': nodeTypes } = product.devDependencies
  const manifest = {
    name: names.id,
    version: '0.1.0',
    type: 'module',
    exports: './src/index.ts',
    scripts: {
      // Our packages are on no registry, where anyone could claim their names, so they are no dependencies.
      prepare: 'tackle dev link',
      test: 'tackle dev test',
      smoke: 'tackle dev link && node --import tsx smoke.ts',
      typecheck: 'tackle dev link && tsc',
    },
    devDependencies: {
      '@types/node': nodeTypes,
      tsx,
      typescript,
      zod: product.dependencies.zod,
    },
  }
  const compilerOptions = {
    target: 'es2023',
    types: ['node'],
    module: 'preserve',
    moduleResolution: 'bundler',
    allowImportingTsExtensions: true,
    noEmit: true,
    strict: true,
    skipLibCheck: true,
  }
  const files = sourceFiles(names, './src/index.ts')
  return {
    ...files,
    'README.md': `${files['README.md']}\nAfter \`npm install\` you also have editor types, \`npm test\`, \`npm run smoke\` and \`npm run typecheck\`.\nThey need \`tackle\` on the PATH. To share the tool, \`npm pack\` it; others run \`tackle add\` on the tarball.\n`,
    'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
    'tsconfig.json': `${JSON.stringify({ compilerOptions }, null, 2)}\n`,
    '.gitignore': 'node_modules/\n*.tgz\n',
  }
}
