import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ModifierFlags } from 'typescript/ast'
import {
  API,
  type Checker,
  ModuleKind,
  SignatureKind,
  SymbolFlags,
  type Symbol as TsSymbol,
  type Type,
} from 'typescript/sync'
import { anyOf, memberName, type ObjectShape, type Shape, type Surface } from './shape.ts'

const COMPILER_OPTIONS = { strict: true, module: ModuleKind.Preserve, types: ['node'] }

/** The names and signatures in the declarations that ship in `dist`. */
export async function exportsSurface(dist: string): Promise<Surface> {
  const entries = ['.', ...readdirSync(dist)]
    .map((folder) => ({
      name: folder === '.' ? 'tackle' : `@tackle/${folder}`,
      file: join(dist, folder, 'index.d.ts'),
    }))
    .filter(({ file }) => existsSync(file))
  const api = new API({ cwd: dist })
  try {
    const files = entries.map(({ file }) => file)
    const { checker } = api.createProgram(files, COMPILER_OPTIONS).getProject()
    const reader = new TypeReader(checker, dist)
    const roots: Surface['roots'] = {}
    for (const { name, file } of entries) {
      const module = checker.getSymbolOfSourceFile(file)
      if (!module) throw new Error(`${file} exports nothing. Run: npm run build`)
      const values = await import(pathToFileURL(file.replace(/\.d\.ts$/, '.js')).href)
      for (const exported of checker.getExportsOfModule(module)) {
        const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported
        Object.assign(roots, reader.rootsOf(symbol, name, exported.name, exported.name in values))
      }
    }
    return { direction: 'out', roots, types: reader.types }
  } finally {
    api.close()
  }
}

class TypeReader {
  readonly types: Surface['types'] = {}
  private readonly labels = new Map<number, string>()
  private readonly checker: Checker
  private readonly dist: string

  constructor(checker: Checker, dist: string) {
    this.checker = checker
    this.dist = dist.toLowerCase()
  }

  rootsOf(symbol: TsSymbol, packageName: string, name: string, isValue: boolean): Surface['roots'] {
    const { checker } = this
    const roots: Surface['roots'] = {}
    if (symbol.flags & SymbolFlags.Type) {
      roots[`${packageName} type ${name}`] = this.read(checker.getDeclaredTypeOfSymbol(symbol), name)
    }
    if (isValue) {
      roots[`${packageName} ${name}`] = this.read(checker.getTypeOfSymbol(symbol), `typeof ${name}`)
    }
    // Our events are declared into Cordis's `Events`, beside its `Context`.
    const events = name === 'Context' && this.sibling(symbol, 'Events')
    if (events) roots[`${packageName} events`] = this.readEvents(checker.getDeclaredTypeOfSymbol(events))
    return roots
  }

  private sibling(symbol: TsSymbol, name: string): TsSymbol | undefined {
    const module = symbol.declarations.find((node) => this.isOurFile(node.path))?.resolve()?.parent.parent
    const declared = module && this.checker.getSymbolOfNode(module)
    const found = declared && this.checker.getExportsOfModule(declared).find((other) => other.name === name)
    return found && (found.flags & SymbolFlags.Alias ? this.checker.getAliasedSymbol(found) : found)
  }

  /** A listener is handed to tackle, as if it were an argument. */
  private readEvents(type: Type): Shape {
    const { members } = this.readObject(type, 'Events')
    const listeners = Object.entries(members).map(([name, shape]) => [name, { members: { '(0)': shape } }])
    return { members: Object.fromEntries(listeners) }
  }

  private read(type: Type, path: string): Shape {
    const { checker } = this
    if (type.isUnionType()) return anyOf(type.getTypes().map((branch) => this.read(branch, path)))
    if (type.isTypeParameter()) return 'unknown'
    if (!type.isObjectType() && !type.isIntersectionType()) {
      return type.isConditionalType() ? 'unknown' : checker.typeToString(type)
    }
    const symbol = type.getSymbol()
    const isNamed = symbol !== undefined && !symbol.name.startsWith('__')
    if (checker.isTupleType(type) || (isNamed && !this.isOurs(symbol))) {
      const name = symbol?.name ?? 'Tuple'
      const isLibrary = symbol?.declarations.some(({ path }) => path.includes('/zod/'))
      const of = type.isTypeReference() && !isLibrary ? checker.getTypeArguments(type) : []
      return of.length === 0 ? name : { generic: name, of: of.map((item) => this.read(item, `${path}[]`)) }
    }
    let ref = this.labels.get(type.id)
    if (ref === undefined) {
      const isDeclared = isNamed && symbol.flags & SymbolFlags.Type && !path.startsWith('typeof ')
      ref = this.freeLabel(isDeclared ? symbol.name : path)
      this.labels.set(type.id, ref)
      this.types[ref] = 'never'
      this.types[ref] = this.readObject(type, ref)
    }
    return { ref }
  }

  private readObject(type: Type, path: string): ObjectShape {
    const { checker } = this
    const members: ObjectShape['members'] = {}
    for (const member of checker.getPropertiesOfType(type).filter((symbol) => this.isPublic(symbol))) {
      // A well-known symbol's name ends in a number that differs from run to run.
      const name = member.name.replace(/@\d+$/, '')
      const isOptional = Boolean(member.flags & SymbolFlags.Optional)
      members[memberName(name, isOptional)] = this.read(checker.getTypeOfSymbol(member), `${path}.${name}`)
    }
    for (const { valueType } of checker.getIndexInfosOfType(type)) members['*?'] = this.read(valueType, `${path}.*`)
    const [signature] = [SignatureKind.Call, SignatureKind.Construct].flatMap((kind) => {
      return checker.getSignaturesOfType(type, kind)
    })
    if (signature) {
      for (const [index, parameter] of signature.getParameters().entries()) {
        const isOptional = /^[^:]*\?:|^\.\.\./.test(parameter.valueDeclaration?.resolve()?.getText() ?? '')
        const shape = this.read(checker.getTypeOfSymbol(parameter), `${path}(${index})`)
        members[memberName(`(${index})`, isOptional)] = shape
      }
      members['()'] = this.read(signature.getReturnType(), `${path}()`)
    }
    return (type.getSymbol()?.flags ?? 0) & SymbolFlags.Class ? { members, isClass: true } : { members }
  }

  private isPublic(member: TsSymbol): boolean {
    const node = member.declarations[0]?.resolve()
    const modifiers = node && 'modifierFlags' in node ? Number(node.modifierFlags) : 0
    return this.isOurs(member) && !(modifiers & ModifierFlags.NonPublicAccessibilityModifier)
  }

  private isOurs(symbol: TsSymbol): boolean {
    return symbol.declarations.some(({ path }) => this.isOurFile(path))
  }

  private isOurFile(path: string): boolean {
    return path.toLowerCase().startsWith(this.dist)
  }

  private freeLabel(label: string): string {
    let count = 1
    while ((count === 1 ? label : `${label}#${count}`) in this.types) count++
    return count === 1 ? label : `${label}#${count}`
  }
}
