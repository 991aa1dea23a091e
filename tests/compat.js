// Prints, as JSON, what a project's scripts and styles use that the oldest supported browsers lack.
// Usage: node compat.js TSCONFIG CSS_FILE...
// A use counts as guarded after `?.`, inside @supports, or on the line below a comment that starts with "compat:".
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, resolve } from "node:path";
import * as css from "css-tree";
import { transformSync } from "esbuild";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const read = (path) => readFileSync(path, "utf8");
const stated = read(new URL("../static/js/preflight.js", import.meta.url)).matchAll(
  /(Safari|Firefox|Chrome) ([\d.]+)/g,
);
const OLDEST = [...stated].map(([, browser, version]) => [browser.toLowerCase(), version]);

const findings = [];

/** The browsers that lack a feature. One that has it in part, or with a prefix that is also given, passes. */
function lacking(feature, prefixes = []) {
  const atMost = (a, b) => /^≤?\d/.test(a) && a.replace("≤", "").localeCompare(b, "en", { numeric: true }) <= 0;
  const has = ([browser, oldest]) =>
    [feature.__compat.support[browser]]
      .flat()
      .some(
        ({ version_added: added, flags, prefix, alternative_name: alias }) =>
          !flags && !alias && (!prefix || prefixes.includes(prefix)) && atMost(added, oldest),
      );
  return feature?.__compat ? OLDEST.filter((browser) => !has(browser)).map((browser) => browser.join(" ")) : [];
}

function report(path, text, offset, feature, browsers) {
  if (!browsers.length) return;
  const lines = text.slice(0, offset).split("\n");
  if (/\bcompat:/.test(lines.at(-2))) return;
  findings.push({ file: basename(path), line: lines.length, feature, browsers });
}

const own = (table, name) => (table && Object.hasOwn(table, name) ? table[name] : undefined);

/** The data files a member under the class that users see, where the type library often has it in a mixin. */
function ancestry(checker, type) {
  if (type?.isUnionType() || type?.isIntersectionType()) return type.getTypes().flatMap((it) => ancestry(checker, it));
  const symbol = type?.getSymbol();
  if (!symbol) return [];
  const declared = checker.getDeclaredTypeOfSymbol(symbol);
  const bases = declared?.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
  return [symbol.name, ...bases.flatMap((base) => ancestry(checker, base))];
}

function findMember(owners, name) {
  for (const owner of owners.map((it) => it.replace(/^Readonly|Constructor$|(?<=Iterator)Object$/g, ""))) {
    const tables = [own(data.api, owner), own(data.javascript.builtins, owner)];
    if (/\dArray$/.test(owner)) tables.push(data.javascript.builtins.TypedArray);
    const keys = [name, `${name}_static`, `${name.replace(/^on/, "")}_event`];
    const feature = tables.flatMap((table) => keys.map((key) => own(table, key))).find(Boolean);
    if (feature) return [`${owner}.${name}`, feature];
  }
  return [];
}

function checkInterfaces(checker, source) {
  const names = [];
  const collect = (node) => void (node.kind === SyntaxKind.Identifier ? names.push(node) : node.forEachChild(collect));
  collect(source);
  const isMember = (node) => node.parent.kind === SyntaxKind.PropertyAccessExpression && node.parent.name === node;
  checker.getSymbolAtLocation(names).forEach((symbol, index) => {
    const node = names[index];
    if (!symbol?.declarations.some(({ path }) => /lib\.[^/]*d\.ts$/.test(path))) return;
    if (source.text.startsWith("?.", node.end)) return;
    let [name, feature] = [node.text, own(data.api, node.text) ?? own(data.javascript.builtins, node.text)];
    if (isMember(node)) {
      const receiver = node.parent.expression;
      const owners = [...ancestry(checker, checker.getTypeAtLocation(receiver)), symbol.getParent()?.name];
      // A class's static members belong to a type without a name.
      [name, feature] = findMember(
        [...owners, /^[A-Z]/.test(receiver.text) && receiver.text].filter(Boolean),
        node.text,
      );
    } else feature ??= own(data.api.Window, node.text);
    report(source.fileName, source.text, node.end, name, lacking(feature));
  });
}

/** Syntax is too new if esbuild would rewrite it for these browsers. */
function checkSyntax({ fileName, text }) {
  const linesFor = (target) => transformSync(text, { target }).code.split("\n");
  const rewritten = new Set(linesFor(OLDEST.map((browser) => browser.join(""))));
  const line = linesFor("esnext").find((it) => !rewritten.has(it));
  if (line) findings.push({ file: basename(fileName), feature: `syntax: ${line.trim()}`, browsers: [] });
}

function findCssType(name, table = data.css.types) {
  const inner = Object.keys(table).filter((key) => key !== "__compat");
  return own(table, name) ?? inner.map((key) => findCssType(name, table[key])).find(Boolean);
}

function checkStyles(path) {
  const text = read(path);
  css.walk(css.parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    const { properties, selectors, types, "at-rules": atRules } = data.css;
    if (node.type === "Atrule" && node.name === "supports") return this.skip;
    const prefixes = ["-webkit-", "-moz-"].filter((prefix) => text.includes(prefix + (node.property ?? node.name)));
    const [name, feature] =
      {
        Declaration: () => (this.atrule?.name === "page" ? [] : [node.property, own(properties, node.property)]),
        Identifier: () => [
          `${this.declaration?.property}: ${node.name}`,
          own(own(properties, this.declaration?.property), node.name),
        ],
        Function: () => [`${node.name}()`, findCssType(node.name)],
        Dimension: () => [node.unit, own(types.length, node.unit)],
        PseudoClassSelector: () => [`:${node.name}`, own(selectors, node.name)],
        PseudoElementSelector: () => [`::${node.name}`, own(selectors, node.name)],
        Atrule: () => [`@${node.name}`, own(atRules, node.name)],
        Feature: () => [`@media (${node.name})`, own(atRules.media, node.name)],
        // The parser leaves as raw text a nested rule that does not start with `&`.
        Raw: () => (this.rule && node.value.includes("{") ? ["nesting", selectors.nesting] : []),
        NestingSelector: () => ["nesting", selectors.nesting],
      }[node.type]?.() ?? [];
    report(path, text, node.loc?.start.offset, name, lacking(feature, prefixes));
  });
}

const [tsconfig, ...sheets] = process.argv.slice(2);
const compiler = new API();
const [{ program, checker }] = compiler.createSnapshot({ openProjects: [resolve(tsconfig)] }).getProjects();
for (const name of program.getSourceFileNames().filter((it) => it.endsWith(".js"))) {
  checkInterfaces(checker, program.getSourceFile(name));
  checkSyntax(program.getSourceFile(name));
}
compiler.close();
sheets.forEach(checkStyles);
console.log(JSON.stringify(findings));
