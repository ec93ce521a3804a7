// One small problem, as each judge would save or print it.
#pragma once

#include <string>
#include <vector>
#include "base/text.hpp"
#include "statement/statement.hpp"

namespace grader::statement::test {

// Without its comments, on one line.
inline std::string rules_of(const Reading& reading) {
    Strings words;
    for (const std::string& line : split_lines(reading.spec)) {
        if (!trim(line).starts_with('#')) append(words, split_words(line));
    }
    return join(words, " ");
}

// All have 2 s and 256 MiB, the sample "3 / 4 -2 7" with the answer 7, and n:1..2*10^5 a[n]:-10^9..10^9.
inline std::vector<std::string> largest_of_n() {
    return {
        R"(<html><head><script>var limit = "1 <= n <= 5";</script></head><body><p>Time Limit: 2 sec / Memory Limit: 256 MiB</p>
<span class="lang-ja"><h3>入力例 1</h3><pre>9</pre></span><span class="lang-en"><h3>Problem Statement</h3><p>Find the largest.</p>
<h3>Constraints</h3><ul><li><var>1 \leq n \leq 2\times 10^5</var></li><li><span class="katex"><math><semantics>
<annotation encoding="application/x-tex">|a_i| \le 10^9</annotation></semantics></math><span class="katex-html">a109</span></span></li>
<li>All input values are integers.</li></ul><h3>Input</h3><pre><var>n</var>
<var>a_1</var> <var>\ldots</var> <var>a_n</var></pre><h3>Output</h3><p>Print it.</p>
<h3>Sample Input 1 <span class="btn btn-copy">Copy</span></h3><pre>3
4 -2 7</pre><h3>Sample Output 1</h3><pre>7</pre><p>It is the last.</p></span></body></html>)",

        R"(<div class="header"><div class="title">A. Largest</div><div><div>time limit per test</div>2 seconds</div>
<div><div>memory limit per test</div>256 megabytes</div><div><div>input</div>standard input</div><div><div>output</div>standard output</div></div>
<div><div>Input</div><p>The first line contains an integer $$$n$$$ ($$$1 \le n \le 2 \cdot 10^5$$$).</p><p>The second line contains
<i>n</i> integers <span class="tex-span"><i>a</i><sub>1</sub>,&thinsp;...,&thinsp;<i>a</i><sub><i>n</i></sub></span>
(<span class="tex-span">&nbsp;-&nbsp;10<sup>9</sup>&thinsp;&le;&thinsp;<i>a</i><sub><i>i</i></sub> &le; 10<sup>9</sup></span>).</p></div>
<div><div>Output</div><p>Print the largest.</p></div><div>Example</div><div class="title">Input<div class="input-output-copier">Copy</div></div>
<pre><div class="test-example-line">3</div><div class="test-example-line">4&nbsp;-2 7 </div></pre><div class="title">Output</div><pre>7<br></pre>)",

        R"(<ul><li><a href="/sources">출처</a></li></ul><table><tr><th>시간 제한</th><th>메모리 제한</th><th>제출</th></tr><tr><td>2 초 </td><td>256 MB</td><td>17</td></tr></table>
<h2>문제</h2><p>가장 큰 수를 찾아라.</p><h2>입력</h2><p>첫째 줄에 수의 개수 n이 주어진다. (1 ≤ n ≤ 2×10<sup>5</sup>) 둘째 줄에 n개의 정수가
주어진다. 각 정수는 절댓값이 10<sup>9</sup>보다 작거나 같다.</p><h2>출력</h2><p>답을 출력한다.</p>
<h2>예제 입력 1 <button>복사</button></h2><pre>3
4 -2 7
<h2>예제 출력 1</h2><pre>7</pre>)",

        R"(<p>CPU Time limit 2 seconds</p><p>Memory limit 256 MB</p><h2>Input</h2><p>One line with an integer $n$ ($1 \le n \le 2 \cdot 10^5$).
Then a line with $n$ integers $a_i$, each between $-10^9$ and $10^9$.</p><h2>Output</h2><p>The largest.</p>
<table><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr><tr><td><pre>3
4 -2 7</pre></td><td><pre>7</pre></td></tr></table>)",

        "実行時間制限: 2 sec / メモリ制限: 256 MB\n問題文\n最大値を求めてください。\n制約\n1≤n≤2×10 \n5\n "
        "\n−10 \n9\n ≤a \ni\n\u200b\n ≤10 \n9\n \n"
        "入力はすべて整数\n入力\n入力は以下の形式で標準入力から与えられる。\n\nn\na \n1\n\u200b\n  … a "
        "\nn\n\u200b\n \n出力\n答えを出力せよ。\n\n"
        "入力例 1\nCopy\n3\n4 -2 7\n出力例 1\nCopy\n7\n最後の数が最大です。\n",

        "A. Largest\ntime limit per test2 seconds\nmemory limit per test256 megabytes\n\nInput\nThe first "
        "line contains an integer n\n"
        " (1≤n≤2⋅105\n).\n\nThe second line contains n\n integers a1,a2,…,an\n "
        "(−109≤ai≤109\n).\n\nOutput\nPrint the largest.\n\n"
        "Example\nInputCopy\n3\n4 -2 7\nOutputCopy\n7\nNote\nIt is the last.\n",

        "# Largest\n\nTime limit: 2.00 s, memory limit: 256 MB\n\n## Input\n\nThe first input line has an "
        "integer $n$.\n\n"
        "The second line has $n$ integers $a_1,\\dots,a_n$.\n\n## Constraints\n\n- $1 \\le n \\le 2 \\cdot "
        "10^5$\n- $-10^9 \\le a_i \\le 10^9$\n\n"
        "## Example\n\nInput:\n\n```\n3\n4 -2 7\n```\n\nOutput:\n\n```\n7\n```\n",

        R"(\begin{problem}{Largest}{standard input}{standard output}{2 seconds}{256 megabytes}
Find it. % 1 \le n \le 5
\InputFile
The first line contains~$n$ ($1 \le n \le 2 \cdot 10^5$). The next line contains $n$ integers $a_i$ ($-10^9 \leq a_i \leq 10^9$).
\OutputFile
Print it.
\Examples
\begin{example}\exmp{3
4 -2 7
}{7
}\end{example}\end{problem})",
    };
}

}  // namespace grader::statement::test
