// The report's data, and helpers. The scripts of this folder are joined into one; this comes first.
"use strict";

const report = JSON.parse(document.getElementById("data").textContent);

// The only way that text enters the page: as text nodes, never as markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

const placeOf = ({file, line, column}) => [file, line, line && column].filter(Boolean).join(":");

function checkbox(label, onchange) {
  return element("label", {}, element("input", {type: "checkbox", onchange: e => onchange(e.target.checked)}), label);
}

function toneOf(verdict) {
  if (verdict === "AC") return "good";
  if (verdict === "SKIP") return "dim";
  return ["PC", "TLE", "MLE", "OLE"].includes(verdict) ? "warning" : "bad";
}

const badge = verdict => element("span", {className: `badge ${toneOf(verdict)}`}, verdict);
const verdictOf = (result, test) => report.verdictNames[result.verdicts[test]];
const hasFailed = (result, test) => !["AC", "SKIP"].includes(verdictOf(result, test));
const allTests = problem => [...problem.tests.keys()];
const rounded = value => String(value >= 100 ? Math.round(value) : Number(value.toPrecision(3)));

function formatTime(microseconds) {
  return microseconds >= 1e6 ? `${rounded(microseconds / 1e6)} s` : `${rounded(microseconds / 1e3)} ms`;
}

// A run is stopped at its limit, so what was measured beyond that says nothing.
function formatUse(format, used, limit, isOver) {
  return isOver ? `>${format(limit)}` : format(used);
}

function formatBytes(bytes) {
  return bytes >= 1024 ? formatMemory(Number((bytes / 1024).toPrecision(3))) : `${bytes} B`;
}

function formatMemory(kib) {
  if (kib >= 2 ** 20) return `${rounded(kib / 2 ** 20)} GiB`;
  return kib >= 1024 ? `${rounded(kib / 1024)} MiB` : `${kib} KiB`;
}
