// Under a scorer: the sums, and a bar for each input's score relative to its best.

function scoreBars(problem, result) {
  const lowest = result.scores.reduce((low, {relative, before}) => Math.min(low, relative || 1, before || 1), 1);
  // Scores that are worth comparing lie close together, so the axis starts just below the lowest.
  const floor = Math.max(0, Math.floor(lowest * 20 - 1) / 20);
  const height = relative => `${Math.max(0, (relative - floor) / (1 - floor)) * 100}%`;
  const bars = result.scores.map(({test, text, relative, before}) => {
    const label = `${problem.tests[test]}: ${verdictOf(result, test)}, ${text}`;
    const change = before === null || before === relative ? "" : relative > before ? "gained" : "lost";
    const bar = element("i", {className: hasFailed(result, test) ? "failed" : change});
    bar.style.height = hasFailed(result, test) ? "100%" : height(relative);
    const mark = before !== null && element("b");
    if (mark) mark.style.bottom = height(before);
    return element("button", {title: label, ariaLabel: label, onclick: () => openTests(problem, result, {test})}, bar, mark);
  });
  return element("figure", {},
    element("figcaption", {}, `${result.name}: score of each input `,
      element("small", {}, `from ${Math.round(floor * 100)}% to 100% of its best; green gained and grey lost since the line`)),
    element("div", {className: "scores"}, bars));
}

function scoresOf(problem) {
  const rows = problem.table.map((row, index) => element("tr", {}, row.map(cell => element(index ? "td" : "th", {}, cell))));
  return [element("table", {}, rows), ...problem.results.map(result => scoreBars(problem, result))];
}
