function complain(element, fault) {
  const article = element.closest('article');
  console.error(`${complaintLabel}${encodeURIComponent((article ? article.dataset.problem + ': ' : '') + fault)} `);
}

for (const formula of document.querySelectorAll('x-equation')) {
  const tex = formula.textContent;
  try {
    const displayMode = formula.getAttribute('type') === 'display';
    katex.render(tex, formula, {displayMode, strict: 'ignore', maxSize: 50});
  } catch (error) {
    formula.textContent = tex;
    formula.className = 'broken';
    formula.title = error.message;
    complain(formula, `in the formula $${tex.slice(0, 80)}$: ${(error.rawMessage || error.message).slice(0, 200)}`);
  }
}

// A letter that no font has is drawn like a code that is no letter.
const pen = document.createElement('canvas').getContext('2d', {willReadFrequently: true});
function drawing(letter) {
  pen.font = '16px serif';
  pen.clearRect(0, 0, 24, 24);
  pen.fillText(letter, 2, 18);
  return pen.getImageData(0, 0, 24, 24).data.join();
}
const missing = drawing('\u{10ffff}');
for (const part of document.querySelectorAll('header, article')) {
  const lost = [...new Set(part.textContent.match(/[^\0-\u024f\P{L}]/gu))].find(letter => drawing(letter) === missing);
  if (lost) complain(part, `no font has the letter ${lost} (on Debian or Ubuntu: apt install fonts-noto-cjk fonts-noto-core)`);
}
