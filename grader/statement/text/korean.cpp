#include "statement/text/words.hpp"

namespace grader::statement {

Vocabulary korean() {
    Vocabulary words;
    words.headings = {
        {Section::story, "문제{, 설명}"},
        {Section::input, "입력{, 형식}"},
        {Section::constraints, "제한{, 사항, 조건}|제약{, 조건, 사항}"},
        {Section::output, "출력{, 형식}"},
        {Section::interaction, "인터랙션"},
        {Section::subtasks, "서브태스크|부분 문제|배점"},
        {Section::examples, "예제|입출력 {예,예시}"},
        {Section::sample_input, "예제 입력|입력 {예,예시,예제}"},
        {Section::sample_output, "예제 출력|출력 {예,예시,예제}"},
        {Section::notes, "힌트|노트|출처|알고리즘 분류|채점 및 기타 정보|채점 관련 주의사항|예제 설명"},
    };
    words.cues = {
        {Cue::harmless,
         "중복{될,할,되어 있을,이 있을} 수{,도} 있|같을 수{,도} 있|{공백,빈칸}{,을 ,으로 , 하나로 , 한 "
         "칸으로 }{구분,사이에}|"
         "{공백,빈칸} 없이|정렬되어 있지 않|0으로 시작하지 않|소수점|관계 없이|수{,도} 있"},
        {Cue::input, "^입력{은,으로}"},
        {Cue::output, "출력{한다,하라,하시오}"},
        {Cue::next_line,
         "{첫,첫째,첫 번째,둘째,두 번째,셋째,세 번째,넷째,네 번째,다섯째,다섯 번째,다음,마지막,그 다음} "
         "{줄,행}|"
         "^행에{,는}$"},
        {Cue::lines, "개{,의} {줄,행}|^줄"},
        {Cue::each_line, "^각 {줄,행}|각각의 줄|한 줄에 {하나씩,한 개씩}|^매 줄|줄마다"},
        {Cue::datasets, "테스트 {케이스,데이터}|데이터 {셋,세트}"},
        {Cue::last_line, "입력{의 끝,이 끝,의 마지막,이 종료}"},
        {Cue::ordinal, "번째|^번{,의}$"},
        {Cue::pieces, "^{개,명,장,권,마리}{,의}$"},
        {Cue::integer, "정수|숫자|^수{,가,는,를,의,들이,들은,이다,이며,이고}$"},
        {Cue::real, "실수"},
        {Cue::text, "문자열|단어"},
        {Cue::characters, "문자|글자|^{자,자리}{,의,를,이다,로}$"},
        {Cue::points, "좌표|^쌍|^점{,은,이,의,들}$|위치"},
        {Cue::decimals, "소수점 {아래,이하}"},
        {Cue::also, "^{과,와}$|그리고|^및"},
        {Cue::either, "또는|혹은|중 하나|^{이거나,이나}$"},
        {Cue::condition, "만약|만일"},
        {Cue::condition_after, "^{인,일} {경우,때}|^{이면,이라면,라면,면}$"},
        {Cue::all, "모든|모두"},
        {Cue::subject, "^{이,가}$"},
        {Cue::restates, "^즉$|다시 말해"},
        {Cue::numbering, "번호가 {매겨,붙}"},
        {Cue::filler, "^{은,는,의,을,를,이다,이며,이고}$"},
        {Cue::up_to, "^{에서,부터}"},
        {Cue::length, "길이"},
        {Cue::absolute, "절댓값|절대값"},
        {Cue::sum, "총합|^합{,은,이,계}$"},
        {Cue::positive, "자연수|^양의|양수"},
        {Cue::non_negative, "음{이,수가} 아닌|자연수 또는 0|양의 정수 또는 0"},
        {Cue::non_empty, "비어 있지 않"},
        {Cue::lowercase, "소문자"},
        {Cue::uppercase, "대문자"},
        {Cue::letters, "알파벳|대소문자|영문자"},
        {Cue::digits, "숫자{로,로만,만으로,와}$"},
        {Cue::binary, "이진"},
        {Cue::spaces, "공백|띄어쓰기"},
        {Cue::consists, "이루어|구성"},
        {Cue::tree, "트리"},
        {Cue::directed, "^방향 그래프|단방향|일방통행|유향"},
        {Cue::undirected, "양방향|무방향|무향|방향{,이,성이} 없"},
        {Cue::guarantee, "보장|가정{해도,하여도,한다}|경우만|경우{는,도} 없|주어지지 않|입력만"},
        {Cue::hint, "항상|반드시|않|없|존재|아니|유일"},
        {Cue::at_most, "최대$|많아야"},
        {Cue::at_least, "최소$|적어도"},
        {Cue::or_less,
         "이하|이내|보다 {작거나 같,같거나 작,크지 않}|{을,를} {넘지,초과하지} 않|{을,를} 넘지 못"},
        {Cue::under, "미만|보다 {작,적}"},
        {Cue::or_more, "이상|보다 {크거나 같,같거나 크,작지 않}"},
        {Cue::over, "초과|보다 {크,큰}"},
        {Cue::distinct,
         "{서로,모두,전부} 다{르,른,름}|중복{되지 않,은 없,이 없,되는 경우는 없, 없이,되어 주어지지 않}|같지 "
         "않|"
         "겹치지 않|같은 경우는 없|두 번 이상 주어지지 않"},
        {Cue::sorted, "오름차순|비내림차순|감소하지 않는"},
        {Cue::increasing, "증가하는 순"},
        {Cue::descending, "내림차순|비오름차순"},
        {Cue::decreasing, "감소하는 순"},
        {Cue::permutation, "순열"},
        {Cue::connected, "연결 그래프|{항상 경로가,경로가 항상} 존재"},
        {Cue::no_loops, "자기 자신{으로,을 잇,과 연결}"},
        {Cue::no_multiple_edges, "{중복,다중} 간선|같은 간선은 한 번만"},
        {Cue::simple, "단순 그래프"},
        {Cue::acyclic, "사이클{이,은} {없,존재하지 않}"},
        {Cue::even, "짝수"},
        {Cue::odd, "홀수"},
        {Cue::prime, "^소수{,이다,이며,이고}$"},
        {Cue::coprime, "서로소"},
        {Cue::multiple_of, "의 배수"},
        {Cue::exactly_one, "정확히 {하나,한 개,한 번,1개}|{하나,한 개,한 번}{만,씩만,뿐}"},
        {Cue::at_least_one, "{하나,한 개,한 번} 이상|{적어도,최소} {하나,한 개,한 번}"},
        {Cue::warning, "시계 방향|대칭|제곱수|거듭제곱"},
        {Cue::time_limit, "시간 제한"},
        {Cue::memory_limit, "메모리 제한"},
        {Cue::seconds, "^초$"},
        {Cue::error, "오차"},
        {Cue::several_answers, "스페셜 저지|아무{거나,것이나, 것, 순서}|그 중 하나{를,만} 출력"},
        {Cue::interactive, "인터랙티브"},
        {Cue::any_case, "대소문자{를,는} {구분하지,구별하지}"},
        {Cue::score, "배점"},
        {Cue::no_condition,
         "{추가,추가적인,별도의,다른} {제약,제한,제약 조건,제한 조건}{이,은,} 없|원래의 제약 조건 이외에"},
        {Cue::subtask, "서브태스크|부분 문제"},
    };
    words.numbers = "|^한$|^두$|^세$|^네$|^다섯|^여섯|^일곱|^여덟|^아홉|^열$";
    words.thousands = "^천|^만|^십만|^백만|^천만|^억";
    words.copy = "복사";
    return words;
}

}  // namespace grader::statement
