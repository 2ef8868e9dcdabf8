/** Fails for any CSS that Safari 15 lacks, by MDN's tables. ESLint does the same for the scripts. */

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { css } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** What a page can do without, and what it has instead. */
const OPTIONAL = {
  "accent-color": "blue ticks",
  "break-after": "a printed heading that may end its page",
  cursor: "no pointer, on a touch screen",
  "focus-visible": "the browser's own ring",
  "forced-color-adjust": "no forced colours, which are Windows'",
  "overscroll-behavior": "a fixed screen, which has nothing to scroll",
  "user-select": "the prefixed property",
  resize: "a box that an iPad cannot resize anyway",
  size: "the printer's usual paper",
};

function lacked(feature) {
  const support = [feature?.__compat?.support.safari_ios ?? []].flat();
  const plain = support.filter((each) => !each.prefix && !each.alternative_name && !each.flags);
  const since = plain.map((each) => Number.parseFloat(String(each.version_added).replace("≤", "")));
  return support.length > 0 && !since.some((version) => version <= 15);
}

function* features(text) {
  for (const [, name, value] of text.matchAll(/([a-z][a-z-]*):\s([^;{}]+);/g)) {
    yield [name, css.properties[name] ?? css["at-rules"].page[name]];
    for (const word of value.split(/[\s,]+/))
      yield [`${name}: ${word}`, css.properties[name]?.[word]];
  }
  for (const [, name] of text.matchAll(/:([a-z-]+)/g)) yield [name, css.selectors[name]];
  for (const [, name] of text.matchAll(/@([a-z-]+)/g))
    if (name !== "page") yield [name, css["at-rules"][name]];
  for (const [, name] of text.matchAll(/([a-z-]+)\(/g))
    yield [name, css.types[name] ?? css.types.color[name]];
  for (const [unit] of text.matchAll(/\d[dsl]v[hw]|\dcq[a-z]+/g))
    yield [unit, css.types.length.container_query_length_units];
  if (/&/.test(text)) yield ["nesting", css.selectors.nesting];
}

for (const file of readdirSync("static/css")) {
  const text = readFileSync(`static/css/${file}`, "utf8").replace(
    /\/\*.*?\*\/|-webkit-[^;{]*/gs,
    "",
  );
  for (const [name, feature] of features(text)) {
    if (!lacked(feature) || name.split(":")[0] in OPTIONAL) continue;
    console.error(`static/css/${file}: Safari 15 lacks ${name}`);
    process.exitCode = 1;
  }
}
