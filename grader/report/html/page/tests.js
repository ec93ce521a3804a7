// The dialog that a cell opens: its tests, with their messages and differences.

const testsPerPage = 100;

function titledBlock(title, ...content) {
  return element("div", {}, element("h4", {}, title), element("pre", {}, content.flat()));
}

function excerptBlock({heading, tone, lines}) {
  return titledBlock(heading, lines.map(line =>
    element("span", {className: line.is_place ? `line ${tone}` : "line"},
      element("span", {className: "number"}, String(line.number)),
      line.same,
      line.rest && element("mark", {}, line.rest),
      line.is_end && element("em", {}, "(end of output)"))));
}

function findings({message, crash, evidence, repeat, isCut}) {
  return element("div", {className: "findings"},
    crash && element("b", {className: "crash"}, crash),
    message && element("p", {className: "message"}, message),
    evidence?.difference && element("div", {className: "difference"}, evidence.difference.map(excerptBlock)),
    evidence?.output && titledBlock("Output", evidence.output),
    evidence?.dialogue && titledBlock("Dialogue (< to the solution, > from it)", evidence.dialogue),
    evidence?.diagnosis && titledBlock("Sanitizers found", evidence.diagnosis.cause,
      evidence.diagnosis.line && `\n${placeOf(evidence.diagnosis)}:  ${evidence.diagnosis.source}`),
    evidence?.hot_lines && titledBlock("Where the time went",
      evidence.hot_lines.map(hot => `${hot.percent}%  ${placeOf(hot)}:  ${hot.source}\n`)),
    evidence?.dataset && titledBlock(`Dataset ${evidence.dataset.number} of ${evidence.dataset.count}`, evidence.dataset.input),
    evidence?.stderr && titledBlock("Standard error", evidence.stderr),
    evidence && titledBlock(evidence.input_title, evidence.input || "(empty)"),
    repeat && titledBlock("Repeat", repeat),
    isCut && element("p", {className: "dim"}, "Too many tests failed to keep each difference. Run this one with --test."));
}

function testRow(problem, result, test, isOpen) {
  const verdict = verdictOf(result, test);
  const ran = verdict !== "SKIP";
  const cells = [
    badge(verdict),
    element("span", {className: "name"}, problem.tests[test]),
    element("span", {className: "amount"},
      ran && formatUse(formatTime, result.time[test], result.timeLimit, result.time[test] > result.timeLimit)),
    element("span", {className: "amount"},
      ran && formatUse(formatMemory, result.memory[test], problem.memoryLimit, verdict === "MLE")),
  ];
  const detail = result.details[test] ?? (hasFailed(result, test) && {isCut: true});
  const className = isOpen ? "test chosen" : "test";
  if (!detail) return element("div", {className}, element("div", {className: "row"}, cells));
  return element("details", {className, open: isOpen}, element("summary", {className: "row"}, cells), findings(detail));
}

// Shows one page at a time, starting with the page of the chosen test.
function testList(problem, result, tests) {
  const rows = element("div");
  const pager = element("span", {className: "pager"});
  let onlyFailed = false;

  function show(chosen, page) {
    const listed = onlyFailed ? tests.filter(test => hasFailed(result, test)) : tests;
    page ??= Math.floor(Math.max(0, listed.indexOf(chosen)) / testsPerPage);
    const [first, end] = [page * testsPerPage, Math.min((page + 1) * testsPerPage, listed.length)];
    rows.replaceChildren(...listed.slice(first, end).map(test => testRow(problem, result, test, test === chosen)));
    const turn = (label, to, disabled) => element("button", {disabled, onclick: () => show(chosen, to)}, label);
    pager.replaceChildren(...listed.length <= testsPerPage ? [] : [
      turn("Previous", page - 1, first === 0),
      `${first + 1}–${end} of ${listed.length}`,
      turn("Next", page + 1, end === listed.length),
    ]);
  }

  const failed = tests.filter(test => hasFailed(result, test)).length;
  const filter = failed > 0 && checkbox(`Only failed tests (${failed})`, checked => {
    onlyFailed = checked;
    show(null);
  });
  return {
    node: element("div", {}, element("div", {className: "controls"}, filter, pager), rows),
    reveal(test) {
      show(test);
      rows.querySelector(".chosen")?.scrollIntoView({block: "nearest"});
    },
  };
}

function openDialog(title, subtitle, content) {
  const dialog = element("dialog", {
    ariaLabel: title,
    onclose: () => dialog.remove(),
    onclick: event => { if (event.target === dialog) dialog.close(); },
  },
  element("header", {},
    element("div", {}, element("h3", {}, title), subtitle),
    element("button", {onclick: () => dialog.close()}, "Close")),
  element("div", {className: "content"}, content));
  document.body.append(dialog);
  dialog.showModal();
}

// Without a subtask, all of the solution's tests. Without a test, the one that decided the verdict is opened.
function openTests(problem, result, {subtask, test} = {}) {
  const tally = result.subtasks[subtask] ?? result.total;
  const tests = problem.subtasks[subtask]?.tests ?? allTests(problem);
  const list = testList(problem, result, tests);
  const testsRun = tests.filter(index => verdictOf(result, index) !== "SKIP").length;
  const plots = testsRun > 1 && !result.student ? plotsOf(problem, [result], tests, (_, picked) => list.reveal(picked)) : null;
  const subtitle = element("p", {}, badge(tally.verdict),
    ` ${problem.subtasks[subtask]?.name ?? "all tests"}: ${tally.score} of ${tally.max_score} points`,
    !result.student && [" · ", element("span", {className: tally.as_expected ? "dim" : "missed"}, `expected ${tally.expected}`)]);
  openDialog(result.name, subtitle, [
    result.adjustments.length > 0 && titledBlock("Late or adjusted", result.adjustments.join("\n")),
    result.assumed && titledBlock("Assumed", result.assumed),
    result.message && titledBlock(tally.verdict === "CE" ? "The compiler's messages" : "Skipped", result.message),
    ...result.sources.map(sourceBlock),
    plots && element("div", {className: "controls"}, plots.axisChooser, plots.legend),
    plots?.node,
    list.node,
  ]);
  list.reveal(test ?? tally.decidingTest);
}
