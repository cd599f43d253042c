// Holds the site's styles, scripts and templates to the oldest browsers that it supports, by MDN's
// compatibility data. It checks the files that are named, or else all of them.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { parse as parseScript } from "acorn";
import { full as visitEach } from "acorn-walk";
import postcss from "postcss";

const { api, css, html, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

// `.too-old` in site.css tells older ones, and docs/playing.md names them.
const FLOOR = { safari: 16, chrome: 108, firefox: 115 };
const ROOT = join(import.meta.dirname, "../..");
const FOLDERS = "accounts contests games leaderboard live sweeper_site templates".split(" ");

// A browser that lacks one of these skips it, and the page looks right and works without it.
const OPTIONAL = new Set([
  "-webkit-tap-highlight-color",
  "-webkit-touch-callout",
  "@property",
  "autocapitalize",
  "font-family: ui-monospace",
  "blocking",
  "forced-color-adjust",
  "overflow-anchor",
  "scrollbar-width",
  "text-wrap",
  // A script reads these to learn whether to offer the feature.
  ".fullscreenEnabled",
]);

const isPlain = (entry) => !(entry.prefix || entry.alternative_name || entry.flags);
const isInVersion = (entry, version) =>
  Number.parseFloat(String(entry.version_added).replace("≤", "")) <= version &&
  !(Number.parseFloat(entry.version_removed) <= version);

function isAboveFloor(feature) {
  const support = feature?.__compat?.support;
  const lacksIt = ([browser, version]) => {
    const entries = [support[browser]].flat().filter((entry) => isInVersion(entry, version));
    // Beside a prefixed form, a partial one is no substitute.
    const isPrefixed = entries.some((entry) => entry.prefix || entry.alternative_name);
    return !entries.some(
      (entry) => isPlain(entry) && !(isPrefixed && entry.partial_implementation),
    );
  };
  return support !== undefined && Object.entries(FLOOR).some(lacksIt);
}

/** The names in these groups, but for those that mean something at the floor in any of them. */
function namesAboveFloor(groups) {
  const features = groups.flatMap(Object.entries).filter(([, feature]) => feature.__compat);
  const known = new Set(features.filter(([, each]) => !isAboveFloor(each)).map(([name]) => name));
  return new Set(features.map(([name]) => name).filter((name) => !known.has(name)));
}

const withParts = (group) => [group, ...Object.values(group)];
const FUNCTIONS = namesAboveFloor(withParts(css.types));
const MEMBERS = namesAboveFloor([...Object.values(api), ...Object.values(javascript.builtins)]);
const ATTRIBUTES = namesAboveFloor([html.global_attributes, ...Object.values(html.elements)]);
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

function* inSelector(rule) {
  if (rule.parent.type === "rule" || rule.selector.includes("&")) yield "nesting";
  for (const name of matches(rule.selector, /:([a-z][a-z-]*)/g)) {
    if (isAboveFloor(css.selectors[name])) yield `:${name}`;
  }
}

function* inAtRule({ name, params, parent }) {
  if (parent.type === "rule") yield "nesting";
  if (isAboveFloor(css["at-rules"][name])) yield `@${name}`;
  if (name === "media" && /[<>]|\bor\b|\bnot \(/.test(params)) yield "Media Queries 4 syntax";
}

function* inDeclaration(declaration) {
  const before = declaration.prev()?.prop;
  const { prop } = declaration;
  // The declaration before it is for the browsers that skip this one.
  if (before === prop || before === `-webkit-${prop}`) return;
  const value = declaration.value.replace(/"[^"]*"/g, '""');
  const property = css.properties[prop];
  if (isAboveFloor(property)) return yield prop;
  if (prop === "content" && value.includes("/")) yield "alternative text in content";
  for (const word of value.split(/[\s,]+/)) {
    if (isAboveFloor(property?.[word])) yield `${prop}: ${word}`;
  }
  for (const name of matches(value, /([a-z-]+)\(/g)) if (FUNCTIONS.has(name)) yield `${name}()`;
  for (const unit of matches(value, /(?<![#\w])[\d.]+([a-z]+)/g)) {
    if (isAboveFloor(css.types.length[unit])) yield `the unit ${unit}`;
  }
}

const isGuarded = (node) => node && (node.name === "supports" || isGuarded(node.parent));

function inStyles(text) {
  const checks = { rule: inSelector, atrule: inAtRule, decl: inDeclaration };
  const found = [];
  postcss.parse(text).walk((node) => {
    for (const name of isGuarded(node) ? [] : (checks[node.type]?.(node) ?? [])) {
      found.push([node.source.start.line, name]);
    }
  });
  return found;
}

function* inExpression(node, guarded) {
  if (node.type === "StaticBlock") yield "a static block";
  if (node.regex && /\(\?<[=!]/.test(node.regex.pattern)) yield "a lookbehind";
  if (
    node.type === "Identifier" &&
    isAboveFloor(api[node.name] ?? javascript.builtins[node.name])
  ) {
    yield node.name;
  }
  if (node.type !== "MemberExpression" || node.computed || node.optional || guarded.has(node))
    return;
  const [owner, { name }] = [node.object.name, node.property];
  const member = api[owner]?.[`${name}_static`] ?? javascript.builtins[owner]?.[name];
  if (member ? isAboveFloor(member) : MEMBERS.has(name) && isPlatforms(owner, name)) {
    yield `${member ? owner : ""}.${name}`;
  }
}

/** Types are not known here, and a one-word name such as `rows` is as likely to be our own. */
const isPlatforms = (owner, name) =>
  /[A-Z]/.test(name) || ["document", "navigator", "window"].includes(owner);

function inScript(text) {
  const tree = parseScript(text, { ecmaVersion: 2022, sourceType: "module", locations: true });
  // What `?.` follows may be missing.
  const guarded = new Set();
  visitEach(tree, (node) => node.optional && guarded.add(node.object ?? node.callee));
  const found = [];
  visitEach(tree, (node) => {
    for (const name of inExpression(node, guarded)) found.push([node.loc.start.line, name]);
    const isSelector = typeof node.value === "string" || node.type === "TemplateLiteral";
    if (isSelector && text.slice(node.start, node.end).includes(":has(")) {
      found.push([node.loc.start.line, ":has"]);
    }
  });
  return found;
}

function inTemplate(text) {
  return [...text.matchAll(/<([a-z]+)([^>]*)>/g)].flatMap(({ 1: tag, 2: rest, index }) => {
    const attributes = rest.replace(/\{[{%].*?[%}]\}/gs, " ").replace(/"[^"]*"/g, "");
    const names = matches(attributes, /\s([a-z-]+)/g).filter((name) => ATTRIBUTES.has(name));
    if (isAboveFloor(html.elements[tag])) names.push(`<${tag}>`);
    return names.map((name) => [text.slice(0, index).split("\n").length, name]);
  });
}

const CHECKS = { ".css": inStyles, ".js": inScript, ".html": inTemplate };

const everyFile = () =>
  FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(ROOT, folder, name)),
  );
const named = process.argv.slice(2);
const floor = Object.entries(FLOOR).map((browser) => browser.join(" "));

for (const file of named.length ? named : everyFile()) {
  for (const [line, name] of CHECKS[extname(file)]?.(readFileSync(file, "utf8")) ?? []) {
    if (OPTIONAL.has(name)) continue;
    console.error(`${file}:${line}: ${name} is missing from one of ${floor.join(", ")}.`);
    process.exitCode = 1;
  }
}
