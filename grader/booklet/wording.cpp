#include "booklet/wording.hpp"

namespace grader::booklet {
namespace {

constexpr const char* phrases[][3] = {
    {"Problem", "문제", "問題"},
    {"Time limit", "시간 제한", "実行時間制限"},
    {"Memory limit", "메모리 제한", "メモリ制限"},
    {"Input file", "입력 파일", "入力ファイル"},
    {"Output file", "출력 파일", "出力ファイル"},
    {"{} seconds", "{}초", "{} 秒"},
    {"1 second", "1초", "1 秒"},
    {"Subtask", "부분문제", "小課題"},
    {"Points", "배점", "配点"},
    {"Constraints", "제한", "制約"},
    {"The samples", "예제", "入力例"},
    {"No further constraints", "추가 제한 없음", "追加の制約はない"},
    {"Counts only with subtask {}", "부분문제 {} 통과 필요", "小課題 {} の正解が必要"},
    {"Sample input {}", "예제 입력 {}", "入力例 {}"},
    {"Sample output {}", "예제 출력 {}", "出力例 {}"},
    {"Sample interaction {}", "인터랙션 예제 {}", "やりとりの例 {}"},
    {"Your program reads", "입력", "入力"},
    {"Your program writes", "출력", "出力"},
    {"{} consists of {}", "{}에 쓰이는 문자: {}", "{} は {} からなる"},
    {"{} has {} digits and no leading zero", "{}의 자릿수는 {}이며, 불필요한 0으로 시작하지 않는다",
     "{} は {} 桁で、先頭に余分な 0 はない"},
    {"{} has exactly {} digits after the point", "{}의 소수점 아래 자릿수는 정확히 {}",
     "{} は小数第 {} 位まで与えられる"},
    {"{} has at most {} digits after the point", "{}의 소수점 아래 자릿수는 {} 이하",
     "{} の小数点以下は {} 桁以下である"},
    {"{} is a balanced sequence of brackets", "{}: 올바른 괄호 문자열", "{} は正しい括弧列である"},
    {"All {} are distinct", "모든 {} 값은 서로 다르다", "{} はすべて異なる"},
    {"There are {} datasets", "데이터 세트의 수는 {}", "データセットの個数は {} である"},
    {"The edges form a tree", "주어지는 그래프는 트리이다", "与えられるグラフは木である"},
    {"The graph is connected", "주어지는 그래프는 연결 그래프이다", "与えられるグラフは連結である"},
    {"The graph has no loops or repeated edges", "루프와 중복 간선은 없다", "自己ループと多重辺はない"},
    {"The graph has no cycle", "사이클은 없다", "閉路はない"},
    {"{} (after {})", "{} ({}의 경우)", "{}（{} の場合）"},
    // The rest stand within a formula.
    {R"(\text{{the number of }}{})", R"({}\text{{의 개수}})", R"({}\text{{ の個数}})"},
    {R"(\text{{the number of }}{1}\text{{ in }}{0})", R"({}\text{{에 있는 }}{}\text{{의 개수}})",
     R"({}\text{{ に含まれる }}{}\text{{ の個数}})"},
    {R"({}\text{{ is prime}})", R"({}\text{{: 소수}})", R"({}\text{{ は素数}})"},
    {R"({}\text{{ and }}{})", R"({}\text{{ 그리고 }}{})", R"({}\text{{ かつ }}{})"},
    {R"({}\text{{ or }}{})", R"({}\text{{ 또는 }}{})", R"({}\text{{ または }}{})"},
};
static_assert(std::size(phrases) == static_cast<std::size_t>(Phrase::either) + 1);

}  // namespace

Wording::Wording(const std::string& language)
    : column_(language.starts_with("ko")   ? 1
              : language.starts_with("ja") ? 2
                                           : 0) {}

const char* Wording::pattern(Phrase phrase) const {
    return phrases[static_cast<std::size_t>(phrase)][column_];
}

}  // namespace grader::booklet
