// Each test's time or memory against the limit, by the size of its input or in the order of the tests.
// On a canvas, since there may be millions of points.

const measures = [
  {key: "time", title: "Time", format: formatTime, step: 10, floor: 100, limitOf: (_, result) => result.timeLimit},
  {key: "memory", title: "Memory", format: formatMemory, step: 4, floor: 256, limitOf: problem => problem.memoryLimit},
];

// A letter stands for each solution, unless there are too many to read. Then one is highlighted at a time.
function lettersOf(results, tests) {
  const fits = results.length > 1 && results.length <= 26 && results.length * tests.length <= 3000;
  return new Map(fits ? results.map((result, order) => [result, String.fromCharCode(65 + order)]) : []);
}

class Plot {
  static margin = {left: 58, right: 8, top: 10, bottom: 24};
  // Later tones cover earlier ones, so that one failure shows among any number of passes.
  static tones = ["faded", "good", "warning", "bad"];

  // `open(result, test)` is called for a click on a point.
  constructor(measure, problem, results, tests, open) {
    Object.assign(this, {measure, problem, results, tests, focus: null, bySize: false, points: new Map()});
    this.canvas = element("canvas", {
      role: "img",
      ariaLabel: `${measure.title} of each test against the limit`,
      onpointermove: event => this.describe(this.pointNear(event)),
      onpointerleave: () => this.describe(null),
      onclick: event => {
        const point = this.pointNear(event);
        if (point) open(point.result, point.test);
      },
    });
    this.tip = element("div", {className: "tip", hidden: true});
    this.legend = element("small");
    const caption = element("figcaption", {}, measure.title, this.legend);
    this.node = element("figure", {onrepaint: () => this.draw()}, caption, this.canvas, this.tip);
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  // Each limit in force, with its label. A language may have a time limit of its own.
  limits() {
    const {measure, problem} = this;
    const usual = measure.limitOf(problem, problem);
    const languages = new Map();
    for (const result of this.focus ? [this.focus] : this.results) {
      const limit = measure.limitOf(problem, result);
      languages.set(limit, (languages.get(limit) ?? new Set()).add(result.language));
    }
    return [...languages].sort((a, b) => a[0] - b[0]).map(([value, names]) => ({
      value,
      label: `${value === usual ? "" : [...names].join(", ") + " "}limit ${measure.format(value)}`,
    }));
  }

  fitScale(height) {
    const {key, step, floor, limitOf} = this.measure;
    let [least, most] = [Infinity, floor];
    for (const result of this.results) {
      const limit = limitOf(this.problem, result);
      [least, most] = [Math.min(least, limit / step), Math.max(most, limit)];
      for (const test of this.tests) {
        const value = result[key][test];
        if (value > 0 && value < least) least = value;
        if (value > most) most = value;
      }
    }
    let low = floor;
    while (low * step <= Math.min(least, most)) low *= step;
    const {top, bottom} = Plot.margin;
    const pixels = (height - top - bottom) / Math.log(most * 2 / low);
    this.yOf = value => Math.round(height - bottom - Math.log(Math.max(value, low) / low) * pixels);
    this.ticks = [];
    for (let tick = low; tick <= most * 2; tick *= step) this.ticks.push(tick);
  }

  // `xOf(test, column, offset)` places a test. The offset, from 0 to 1, keeps solutions apart within its column.
  fitColumns(width) {
    const {left, right} = Plot.margin;
    const room = width - left - right;
    if (!this.bySize) {
      this.xOf = (_, column, offset) => left + (column + offset) * room / this.tests.length;
      return;
    }
    const [least, most] = sizeRange(this.problem, this.results, this.tests);
    const xOfSize = size => left + 8 + (room - 16) * Math.log(Math.max(size, 1) / least) / Math.log(most / least);
    this.xOf = test => xOfSize(this.problem.inputSizes[test]);
    this.sizeTicks = [{size: least, x: xOfSize(least)}];
    for (let size = 1; xOfSize(size) < width - 100; size *= 4) {
      if (xOfSize(size) > this.sizeTicks.at(-1).x + 60) this.sizeTicks.push({size, x: xOfSize(size)});
    }
    this.sizeTicks.push({size: most, x: xOfSize(most)});
  }

  // Keeps one point for each place on the screen.
  placePoints() {
    const ranks = report.verdictNames.map(name => Plot.tones.indexOf(toneOf(name)));
    this.points.clear();
    this.results.forEach((result, order) => {
      const offset = 0.2 + 0.6 * (order + 0.5) / this.results.length;
      const values = result[this.measure.key];
      const isFaded = this.focus && result !== this.focus;
      this.tests.forEach((test, column) => {
        const ownRank = ranks[result.verdicts[test]];
        if (ownRank < 0) return;
        const rank = isFaded ? 0 : ownRank;
        const [x, y] = [Math.round(this.xOf(test, column, offset)), this.yOf(values[test])];
        const place = (x >> 1) * 1024 + (y >> 1);
        if ((this.points.get(place)?.rank ?? -1) < rank) this.points.set(place, {x, y, rank, result, test});
      });
    });
  }

  draw() {
    const {clientWidth: width, clientHeight: height} = this.canvas;
    if (width === 0) return;
    Object.assign(this.canvas, {width: width * devicePixelRatio, height: height * devicePixelRatio});
    const pen = this.canvas.getContext("2d");
    const style = getComputedStyle(this.canvas);
    const use = colour => { pen.fillStyle = pen.strokeStyle = style.getPropertyValue(`--${colour}`); };
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = `11px ${style.fontFamily}`;
    this.fitScale(height);
    this.fitColumns(width);
    this.placePoints();
    this.legend.textContent = this.bySize ? " against the size of the input, log scales" : " of each test, log scale";
    this.drawAxes(pen, use, width, height);
    this.drawPoints(pen, use);
    this.drawLimits(pen, use, width);
  }

  drawAxes(pen, use, width, height) {
    const {left, right} = Plot.margin;
    pen.textAlign = "right";
    for (const tick of this.ticks) {
      use("line");
      pen.fillRect(left, this.yOf(tick), width - left - right, 1);
      use("dim");
      pen.fillText(this.measure.format(tick), left - 6, this.yOf(tick) + 4);
    }
    if (this.bySize) {
      for (const {size, x} of this.sizeTicks) {
        pen.textAlign = size === this.sizeTicks.at(-1).size ? "right" : "center";
        pen.fillRect(Math.round(x), height - Plot.margin.bottom, 1, 5);
        pen.fillText(formatBytes(size), x, height - 5);
      }
      return;
    }
    const nameAt = column => this.problem.tests[this.tests.at(column)] ?? "";
    const room = (width - left - right) / 2 - 8;
    if (this.tests.length > 1) pen.fillText(nameAt(-1), width - right, height - 5, room);
    pen.textAlign = "left";
    pen.fillText(nameAt(0), left, height - 5, room);
  }

  drawPoints(pen, use) {
    const letters = lettersOf(this.results, this.tests);
    const size = this.points.size > 1500 ? 1.5 : 2.75;
    pen.lineWidth = size * 0.65;
    Plot.tones.forEach((tone, rank) => {
      use(tone);
      for (const {x, y, rank: own, result} of this.points.values()) {
        if (own !== rank) continue;
        if (letters.size > 0) {
          this.drawLetter(pen, letters.get(result), tone, x, y);
          continue;
        }
        pen.beginPath();
        if (tone === "good" || tone === "faded") {
          pen.arc(x, y, size, 0, 2 * Math.PI);
          pen.fill();
          continue;
        }
        // Failures differ in shape too, for those who cannot tell the colours apart.
        const corners = tone === "bad" ? [[-1, -1, 1, 1], [-1, 1, 1, -1]] : [[-1.3, 0, 1.3, 0], [0, -1.3, 0, 1.3]];
        for (const [x1, y1, x2, y2] of corners) {
          pen.moveTo(x + x1 * size, y + y1 * size);
          pen.lineTo(x + x2 * size, y + y2 * size);
        }
        pen.stroke();
      }
    });
  }

  drawLetter(pen, letter, tone, x, y) {
    pen.save();
    Object.assign(pen, {font: `bold ${pen.font}`, textAlign: "center", lineWidth: 1});
    pen.fillText(letter, x, y + 4);
    pen.beginPath();
    if (tone === "bad") pen.rect(x - 6.5, y - 6.5, 13, 13);
    if (tone === "warning") pen.arc(x, y, 7.5, 0, 2 * Math.PI);
    pen.stroke();
    pen.restore();
  }

  drawLimits(pen, use, width) {
    const {left, right} = Plot.margin;
    const taken = [...this.points.values()];
    use("text");
    pen.lineWidth = 1;
    pen.setLineDash([5, 4]);
    for (const {value, label} of this.limits()) {
      const y = this.yOf(value) + 0.5;
      pen.beginPath();
      pen.moveTo(left, y);
      pen.lineTo(width - right, y);
      pen.stroke();
      // The label goes where it hides no point and no other label, if there is such a place.
      const size = pen.measureText(label).width;
      const inTheWay = taken.filter(point => Math.abs(point.y - (y - 8)) < 12);
      let x = width - right - size;
      while (x > left + 10 && inTheWay.some(point => point.x > x - 6 && point.x < x + size + 6)) x -= 10;
      pen.fillText(label, x, y - 4);
      for (let covered = 0; covered < size + 6; covered += 6) taken.push({x: x + covered, y: y - 8});
    }
  }

  pointNear({offsetX, offsetY}) {
    let [nearest, reach] = [null, 14];
    for (const point of this.points.values()) {
      const distance = Math.hypot(point.x - offsetX, point.y - offsetY);
      if (point.rank > 0 && distance < reach) [nearest, reach] = [point, distance];
    }
    return nearest;
  }

  describe(point) {
    this.tip.hidden = !point;
    this.canvas.classList.toggle("pointing", Boolean(point));
    if (!point) return;
    const {result, test, y} = point;
    const {key, format, limitOf} = this.measure;
    const share = Math.round(100 * result[key][test] / limitOf(this.problem, result));
    const isOutOfMemory = key === "memory" && verdictOf(result, test) === "MLE";
    const use = isOutOfMemory ? `>${format(this.problem.memoryLimit)}`
      : `${format(result[key][test])}, ${share}% of the limit`;
    const size = this.problem.inputSizes[test];
    this.tip.replaceChildren(
      element("div", {}, result.name),
      badge(verdictOf(result, test)),
      ` ${this.problem.tests[test]}${size === undefined ? "" : ` (${formatBytes(size)})`}: ${use}`);
    this.tip.style.top = `${this.canvas.offsetTop + y + 14}px`;
  }
}

// The least and the greatest input among the tests that ran.
function sizeRange(problem, results, tests) {
  let [least, most] = [Infinity, 0];
  for (const test of problem.inputSizes.length > 0 ? tests : []) {
    if (results.every(result => verdictOf(result, test) === "SKIP")) continue;
    const size = Math.max(problem.inputSizes[test], 1);
    [least, most] = [Math.min(least, size), Math.max(most, size)];
  }
  return [least, most];
}

function legendOf(problem, results, tests) {
  const letters = lettersOf(results, tests);
  const [good, warning, bad] = letters.size > 0 ? ["plain:", "in a ring:", "in a box:"] : ["●", "+", "×"];
  const keys = [["good", `${good} accepted`], ["warning", `${warning} over a limit, or partial`], ["bad", `${bad} wrong, or crashed`], ["", "╌ limit"]];
  const nameOf = result => problem.table[1 + problem.results.indexOf(result)][0];
  return element("p", {className: "legend"},
    [...letters].map(([result, letter]) => element("small", {}, element("b", {}, letter), ` ${nameOf(result)}`)),
    keys.map(([tone, text]) => element("small", {className: `key ${tone}`}, text)));
}

function plotsOf(problem, results, tests, open) {
  const plots = measures.map(measure => new Plot(measure, problem, results, tests, open));
  const [least, most] = sizeRange(problem, results, tests);
  // Where the inputs are all about as large, their sizes say little.
  const startsBySize = most >= 10 * least;
  for (const plot of plots) plot.bySize = startsBySize;
  const axisChooser = most > least && element("select", {
    className: "axis",
    ariaLabel: "What the tests are placed by",
    onchange: () => {
      for (const plot of plots) Object.assign(plot, {bySize: axisChooser.selectedIndex === 0}).draw();
    },
  }, element("option", {}, "By input size"), element("option", {selected: !startsBySize}, "In the order of the tests"));
  return {
    axisChooser,
    legend: legendOf(problem, results, tests),
    node: element("div", {className: "plots"}, plots.map(plot => plot.node)),
    highlight(result) {
      for (const plot of plots) Object.assign(plot, {focus: result}).draw();
    },
  };
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  for (const figure of document.querySelectorAll("figure")) figure.onrepaint();
});
