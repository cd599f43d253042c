import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const REFUSED = [
  ["css", "a { color: light-dark(#000, #fff); }", "light-dark()"],
  ["css", "a { --tile: round(down, 3.5px, 1px); }", "round()"],
  ["css", "a { b { color: red; } }", "nesting"],
  ["css", "a:has(b) { color: red; }", ":has"],
  ["css", "a { height: 2lh; }", "the unit lh"],
  ["css", "a { mask: none; }", "mask"],
  ["css", "@media (width < 9rem) { a { color: red; } }", "Media Queries 4 syntax"],
  ["js", "AbortSignal.any([]);", "AbortSignal.any"],
  ["js", "[].toSorted();", ".toSorted"],
  ["js", "button.ariaPressed = 'true';", ".ariaPressed"],
  ["html", "<form popover></form>", "popover"],
];
const ACCEPTED = [
  ["css", "a { -webkit-mask: none; mask: none; height: 1dvh; }"],
  ["css", "@supports (height: 1lh) { a { height: 1lh; } }"],
  ["js", "AbortSignal.timeout(1); navigator.wakeLock?.request();"],
];

function check(samples) {
  const folder = mkdtempSync(join(tmpdir(), "floor-"));
  const files = samples.map(([kind], place) => join(folder, `${place}.${kind}`));
  for (const [place, file] of files.entries()) writeFileSync(file, samples[place][1]);
  const command = [join(import.meta.dirname, "floor.js"), ...files];
  const { status, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  rmSync(folder, { recursive: true });
  return { status, names: [...stderr.matchAll(/:1: (.*) is missing/g)].map(([, name]) => name) };
}

test("what is above the floor fails the check, by name", () => {
  assert.deepEqual(check(REFUSED), { status: 1, names: REFUSED.map(([, , name]) => name) });
});

test("what is at the floor, or has a fallback, passes", () => {
  assert.deepEqual(check(ACCEPTED), { status: 0, names: [] });
});
