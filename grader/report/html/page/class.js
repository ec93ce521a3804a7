// What a teacher sees of a class: its marks, the tests that fail it, and the wrong outputs that it shares.

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// A row is [label, share from 0 to 1, amount].
function bars(caption, legend, rows) {
  return element("div", {className: "chart"}, element("h3", {}, caption, " ", element("small", {}, legend)),
    element("div", {className: "bars"}, rows.flatMap(([label, share, amount]) => {
      const bar = element("span", {className: "bar"});
      bar.style.width = `${100 * share}%`;
      return [element("span", {}, label), element("span", {className: "track"}, bar), element("span", {className: "amount"}, amount)];
    })));
}

// In tenths of the full mark. The full mark has a row of its own, and so has 0.
function distribution({marks, fullMark, results}) {
  if (marks.length === 0 || fullMark === 0) return null;
  const counts = Array(12).fill(0);
  for (const mark of marks) ++counts[mark >= fullMark ? 11 : mark === 0 ? 0 : 1 + Math.floor(10 * mark / fullMark + 1e-9)];
  const tenth = step => Number((fullMark * step / 10).toFixed(2));
  const labelOf = row => row === 0 ? "0" : row === 11 ? String(fullMark)
    : `${row === 1 ? "under" : `${tenth(row - 1)} to under`} ${tenth(row)}`;
  const sorted = [...marks].sort((a, b) => a - b);
  const median = (sorted[(marks.length - 1) >> 1] + sorted[marks.length >> 1]) / 2;
  const mean = marks.reduce((sum, mark) => sum + mark) / marks.length;
  const unmarked = results.length - marks.length;
  return bars("Students by mark", `median ${rounded(median)}, mean ${rounded(mean)}${unmarked ? `; ${unmarked} without a mark` : ""}`,
    counts.map((count, row) => [labelOf(row), count / Math.max(...counts), String(count)]).reverse());
}

function failureRates(problem) {
  const most = 100;
  const rows = allTests(problem).map(test => {
    const ran = problem.results.filter(result => verdictOf(result, test) !== "SKIP");
    const failed = ran.filter(result => hasFailed(result, test)).length;
    return ran.length > 0 && [problem.tests[test], failed / ran.length, `${Math.round(100 * failed / ran.length)}% (${failed} of ${ran.length})`];
  }).filter(Boolean).sort((a, b) => b[1] - a[1]);
  return rows.length > 0 && bars("Failure rate of each test",
    `among the programs that ran on it${rows.length > most ? `; the highest ${most}` : ""}`, rows.slice(0, most));
}

function sharedOutputs(problem, groups) {
  return groups.length > 0 && element("div", {className: "chart"}, element("h3", {}, "The same wrong output"),
    groups.map(({results, tests, message, evidence}, index) => element("details", {className: "test group", open: index === 0},
      element("summary", {}, element("b", {}, counted(results.length, "program")), ` on ${problem.tests[tests[0]]}`,
        tests.length > 1 && ` and ${counted(tests.length - 1, "more test")}`),
      findings({message, evidence}),
      element("p", {className: "students"}, results.map(at => problem.results[at]).map(result =>
        element("button", {onclick: () => openTests(problem, result, {test: tests[0]})}, result.student))))));
}

function sourceBlock({name, text, faults}) {
  return element("div", {className: "source"}, titledBlock(name, text.replace(/\n$/, "").split("\n").map((line, index) =>
    element("span", {className: faults.includes(index + 1) ? "line bad" : "line"},
      element("span", {className: "number"}, String(index + 1)), line,
      faults.includes(index + 1) && element("b", {className: "fault"}, "▲ fails here")))));
}

// `results` has the student's result for each problem, or nothing.
function openSources(name, results) {
  openDialog(name, null, report.problems.flatMap((problem, index) => results[index] ? [
    element("h3", {className: "problem"}, problem.name),
    ...results[index].adjustments.map(text => element("p", {}, text)),
    ...results[index].sources.map(sourceBlock),
    results[index].sources.length === 0 && element("p", {className: "dim"}, results[index].message || "The source is not in this report."),
  ] : []));
}
