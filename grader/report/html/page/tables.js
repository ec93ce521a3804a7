// The matrix of solutions by subtasks, and a class's scoreboard. Their texts are those of the terminal's tables.

const nameCell = (...content) => element("th", {scope: "row", className: "name"}, element("div", {}, content));
const amountCell = (text, className = "") => element("td", {className: `amount ${className}`}, text);

function subtaskCell(text, problem, result, subtask) {
  if (!result) return element("td", {className: "subtask dim"}, text);
  const {verdict, as_expected, expected, score, max_score} = result.subtasks[subtask];
  const [label, ...amount] = text.split(/ +/);
  return element("td", {className: "subtask"}, element("button", {
    className: `cell ${score > 0 && score < max_score ? "partial" : toneOf(verdict)}${as_expected ? "" : " unexpected"}`,
    title: result.student ? "" : `expected ${expected}`,
    onclick: () => openTests(problem, result, {subtask}),
  }, element("b", {}, label), " ", amount.join(" ")));
}

// A row is {cells, keys, name, as_expected}. It has a key to sort by for each column.
function sortableTable(titles, classes, rows) {
  for (const row of rows) row.node = element("tr", {}, row.cells);
  const body = element("tbody", {}, rows.map(row => row.node));
  const collator = new Intl.Collator(undefined, {numeric: true});
  const compare = (a, b) => typeof a === "string" ? collator.compare(a, b) : b - a;

  function sortBy(column) {
    const [usual, reversed] = typeof rows[0]?.keys[column] === "string"
      ? ["ascending", "descending"] : ["descending", "ascending"];
    const sign = headings[column].ariaSort === usual ? -1 : 1;
    for (const heading of headings) heading.ariaSort = null;
    headings[column].ariaSort = sign > 0 ? usual : reversed;
    for (const row of [...rows].sort((a, b) => sign * compare(a.keys[column], b.keys[column]))) body.append(row.node);
  }

  const headings = titles.map((title, column) => element("th", {scope: "col", className: classes[column]},
    element("button", {onclick: () => sortBy(column)}, title)));
  const table = element("table", {}, element("thead", {}, element("tr", {}, headings)), body);
  return element("div", {}, rows.length > 12 && rowFilter(rows), element("div", {className: "scroller"}, table));
}

function rowFilter(rows) {
  let onlyUnexpected = false;
  const search = element("input", {type: "search", placeholder: "Filter by name", ariaLabel: "Filter by name"});
  const count = element("span", {className: "dim"});
  function apply() {
    const wanted = search.value.toLowerCase();
    for (const row of rows) row.node.hidden = !row.name.toLowerCase().includes(wanted) || (onlyUnexpected && row.as_expected);
    count.textContent = `${rows.filter(row => !row.node.hidden).length} of ${rows.length}`;
  }
  search.oninput = apply;
  apply();
  const unexpected = rows.some(row => !row.as_expected) && checkbox("Only unexpected", checked => {
    onlyUnexpected = checked;
    apply();
  });
  return element("div", {className: "controls"}, search, unexpected, count);
}

function matrix(problem) {
  const [titles, ...texts] = problem.table;
  const rows = problem.results.map((result, index) => {
    const [name, ...rest] = texts[index];
    const [score, time, memory, expected] = rest.slice(problem.subtasks.length);
    const {total} = result;
    return {
      name: result.name,
      as_expected: total.as_expected,
      keys: [name, ...result.subtasks.map(tally => tally.score), total.score, total.time_ms, total.memory_kib, expected],
      cells: [
        nameCell(element("button", {title: result.name, onclick: () => openTests(problem, result)}, name)),
        ...problem.subtasks.map((_, subtask) => subtaskCell(rest[subtask], problem, result, subtask)),
        amountCell(score, "score"), amountCell(time), amountCell(memory),
        expected && element("td", {className: total.as_expected ? "dim" : "missed"}, expected),
      ],
    };
  });
  return sortableTable(titles, ["name", ...problem.subtasks.map(() => "subtask"), "amount", "amount", "amount", ""], rows);
}

function scoreboard({table: [titles, ...texts], results}) {
  const columns = report.problems.flatMap((problem, index) =>
    problem.subtasks.map((_, subtask) => ({problem, index, subtask, className: subtask ? "subtask" : "subtask first"})));
  const rows = texts.map(([rank, name, total, ...rest], student) => {
    const resultIn = ({problem, index}) => problem.results[results[student][index]];
    return {
      name,
      as_expected: true,
      keys: [Number(rank) || Infinity, name, total[0] === "-" ? -1 : parseFloat(total), ...columns.map(column => resultIn(column)?.subtasks[column.subtask].score ?? -1)],
      cells: [
        amountCell(rank),
        nameCell(element("button", {
          title: "Show the source",
          onclick: () => openSources(name, report.problems.map((problem, index) => resultIn({problem, index}))),
        }, name)),
        amountCell(total, "score"),
        ...columns.map((column, i) => Object.assign(
          subtaskCell(rest[i], column.problem, resultIn(column), column.subtask), {className: column.className})),
      ],
    };
  });
  return sortableTable(titles, ["amount", "name", "amount", ...columns.map(column => column.className)], rows);
}
