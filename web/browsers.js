// What some browser of package.json's list lacks, by MDN's data. The linters' own compatibility
// rules see no member of an element, no HTML attribute, and only some globals and CSS functions.
import { createRequire } from "node:module";
import browserslist from "browserslist";

const { api, css, html } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const MDN_NAMES = { ios_saf: "safari_ios" };
const browsers = browserslist().map((browser) => {
  const [name, version] = browser.split(" ");
  return { name: MDN_NAMES[name] ?? name, version: parseFloat(version) };
});

function isEverywhere({ __compat: { support } }) {
  return browsers.every(({ name, version }) =>
    [support[name] ?? []].flat().some((it) => {
      const since = parseFloat(String(it.version_added).replace("≤", ""));
      return since <= version && !(it.prefix || it.alternative_name || it.flags);
    }),
  );
}

const partsOf = (feature) => Object.entries(feature).filter(([, part]) => part.__compat);
const allWithin = (feature) => partsOf(feature).flatMap((it) => [it, ...allWithin(it[1])]);

/** A name is all that a linter sees, so one that also has an older meaning is let through. */
function tooNew(features, namesakes = features) {
  const old = new Set(namesakes.filter(([, it]) => isEverywhere(it)).map(([name]) => name));
  return [...new Set(features.map(([name]) => name))].filter((name) => !old.has(name));
}

const interfaces = partsOf(api).filter(([, it]) => isEverywhere(it));
const membersOf = ([, members]) =>
  partsOf(members).map(([name, it]) => [name.replace(/(.*)_event$/, "on$1"), it]);
const nodes = interfaces.filter(([name]) => /^(\w*Element|Node)$/.test(name));

export const elementMembers = tooNew(nodes.flatMap(membersOf), interfaces.flatMap(membersOf));

export const globals = tooNew([...partsOf(api), ...partsOf(api.Window)]);

const SINGLETONS = ["Document", "Navigator", "Window"];

/** Such as `URL.canParse` and `navigator.share`. */
export const globalMembers = interfaces.flatMap(([name, members]) =>
  tooNew(partsOf(members)).flatMap((member) => {
    if (member.endsWith("_static")) return { object: name, property: member.replace("_static", "") };
    return SINGLETONS.includes(name) ? { object: name.toLowerCase(), property: member } : [];
  }),
);

export const tags = tooNew(partsOf(html.elements));

export const attributes = tooNew([
  ...partsOf(html.global_attributes),
  ...partsOf(html.elements).flatMap(([, tag]) => partsOf(tag)),
]);

export const functions = tooNew(
  allWithin(css.types).filter(([name, it]) => it.__compat.description === `<code>${name}()</code>`),
);
