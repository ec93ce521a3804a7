// Puts the page together.

const section = (id, title, ...content) => element("section", {id}, element("h2", {}, title), content.flat());

function problemPlots(problem) {
  const results = problem.results.filter(result => problem.tests.some((_, test) => verdictOf(result, test) !== "SKIP"));
  if (results.length === 0) return null;
  const plots = plotsOf(problem, results, allTests(problem), (result, test) => openTests(problem, result, {test}));
  const chooser = element("select", {
    ariaLabel: "The solution to highlight",
    onchange: () => plots.highlight(results[chooser.selectedIndex - 1]),
  }, ["All solutions", ...results.map(result => result.name)].map(name => element("option", {}, name)));
  return [element("div", {className: "controls"}, results.length > 1 && chooser, plots.axisChooser, plots.legend), plots.node];
}

function problemSection(problem, index) {
  const title = [problem.title || problem.name, " ",
    element("small", {}, problem.title && `${problem.name} · `, problem.limits)];
  const table = () => problem.results[0]?.scores ? scoresOf(problem) : matrix(problem);
  if (!report.scoreboard) return section(`problem-${index}`, title, table(), problemPlots(problem));
  return section(`problem-${index}`, title, failureRates(problem), sharedOutputs(problem, report.scoreboard.sharedOutputs[index]),
    element("details", {className: "chart"}, element("summary", {}, "Time and memory"), matrix(problem), problemPlots(problem)));
}

function errorsSection(errors) {
  return section("errors", "Errors", element("ul", {}, errors.map(error => element("li", {},
    error.file && element("b", {}, `${placeOf(error)}: `), error.message, error.detail && element("pre", {}, error.detail)))));
}

function changesSection(changes) {
  const tones = {better: "good", worse: "warning", lost_points: "bad", other: "dim"};
  const names = {lost_points: "lost points", other: "changed"};
  const items = changes.map(({problem, solution, kind, message}) => element("li", {},
    element("span", {className: `badge ${tones[kind]}`}, names[kind] ?? kind), " ",
    element("b", {}, solution), ` (${problem}): ${message}`));
  return section("changes", "Since the baseline", items.length > 0 ? element("ul", {}, items) : "Nothing has changed.");
}

document.querySelector("main").replaceWith(element("main", {},
  element("header", {},
    element("h1", {}, !report.scoreboard &&
      [element("span", {className: `badge ${report.ok ? "good" : "bad"}`}, report.ok ? "Passed" : "Failed"), " "], report.summary),
    report.problems.length > 1 && element("nav", {},
      report.problems.map((problem, index) => element("a", {href: `#problem-${index}`}, problem.name)))),
  report.scoreboard && section("scoreboard", "Scoreboard", distribution(report.scoreboard), scoreboard(report.scoreboard)),
  report.errors.length > 0 && errorsSection(report.errors),
  report.changes && changesSection(report.changes),
  report.problems.map(problemSection),
  report.notes.length > 0 && section("notes", "Notes", element("ul", {}, report.notes.map(note => element("li", {}, note))))));
