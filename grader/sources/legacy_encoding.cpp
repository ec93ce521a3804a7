#include "sources/legacy_encoding.hpp"

#include "base/encoding.hpp"
#include "base/printable.hpp"

namespace grader::sources {
namespace {

// The bytes of Korean and of Chinese are mostly valid as each other, but then give rare characters.
constexpr std::string_view common_characters =
    "가각간값같개거것게결경계고공과구국그글금기까끝나난내너네녕노누는능니다단답당대더데도동되된될두드든들등디"
    "때라람랜러런렇레력렬로록료루류르른를름리린마만말머메면명모목몫무문물미바반받방배버번법변보복본부분불비사"
    "산상색생서선설성세셈소수순숫스습시식신실십아안않알야약양어언없에여연열예오와요용우운울원위유으은을음의이"
    "인일입있자작장재저적전점정제조종좋주중지진짝차참찾처체초총최출치카크큰키타터테트파판패평표프필하학한할함"
    "합해했행현형호홀화확환회후히"
    "的一是不了在人有我他这这个们中来上大为和国地到以说时要就出会可也你对生能而子那得于着下自之年过发后作里用"
    "道行所然家种事成方多经么去法学如都同现当没动面起看定天分还进好小部其些主样理心本前开但因只从想实日者意无"
    "力它与长把机十第公此已工使情明性知全三又关点正外将两高间由问很最重并物手应向头文体美相见被利什二等或新己"
    "制身果加月话合回特代内信表化给世位次度门任常先通原立及比员解水名真处走各入几口条平系题活更别打变四总何数"
    "安少结受目量建计期直字算输答案错误否存组循环排序查找值函返读取打印空奇偶负整串符列始初测试注释求积差余质"
    "素功失败您谢请零五六七八九百千万"
    "這個們來為國說時會對於著過發後裡種經麼學現當沒動還進樣開從實無與長機關點將兩間問並應頭體見話給門員處幾條"
    "題別變總數結計輸錯誤組環讀負測試註釋積餘質敗謝請萬許蓋"
    "，。：、！？（）「」";

bool is_ascii_letter(char32_t code) {
    return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z');
}

bool is_cyrillic(char32_t code) {
    return (code >= U'А' && code <= U'я') || code == U'ё' || code == U'Ё';
}

std::u32string code_points(std::string_view utf8) {
    std::u32string codes;
    for (const char letter : utf8) {
        const auto byte = static_cast<unsigned char>(letter);
        if ((byte & 0xc0) == 0x80 && !codes.empty()) {
            codes.back() = codes.back() << 6 | (byte & 0x3fU);
        } else {
            codes += static_cast<char32_t>(byte & (byte < 0x80   ? 0x7f
                                                   : byte < 0xe0 ? 0x1f
                                                   : byte < 0xf0 ? 0x0f
                                                                 : 0x07));
        }
    }
    return codes;
}

// How much a character beyond ASCII speaks for the encoding that gave it. Those of two bytes count double.
int plausibility(char32_t before, char32_t code, char32_t after, bool is_japanese) {
    static const std::u32string common = code_points(common_characters);
    const bool in_ascii_word = is_ascii_letter(before) || is_ascii_letter(after);
    if (code <= 0xff) return code >= 0xc0 && in_ascii_word ? 3 : 0;
    if (is_cyrillic(code)) {
        const bool is_stray_capital = code < U'а' && is_cyrillic(before) && before >= U'а';
        return in_ascii_word || is_stray_capital             ? -3
               : !is_cyrillic(before) && !is_cyrillic(after) ? 0
               : code < U'а'                                 ? 2
                                                             : 3;
    }
    if (code >= U'ぁ' && code <= U'ー') return is_japanese ? 8 : 0;
    if (contains(common, code)) return 8;
    const bool is_letter = (code >= U'一' && code <= U'鿿') || (code >= U'가' && code <= U'힣');
    return is_letter ? 2 : -2;
}

}  // namespace

std::string decode(std::string_view text, const std::string& encoding) {
    // The first is iconv's name for what Windows writes; by the second, it would read a backslash as a yen
    // sign.
    const bool is_japanese = contains(Strings{"shift_jis", "shift-jis", "sjis"}, lowercase(encoding));
    return to_utf8(text, is_japanese ? "CP932" : encoding.c_str()).value_or("");
}

std::string guess_encoding(std::string_view text) {
    std::string best = "Latin1";
    std::int64_t best_score = INT64_MIN;
    for (const std::string encoding : {"CP949", "Shift_JIS", "GBK", "Big5", "CP1251", "Latin1"}) {
        const std::u32string codes = U" " + code_points(decode(text, encoding)) + U" ";
        const bool is_cyrillic_page = encoding == "CP1251";
        std::int64_t score = 0;
        for (std::size_t i = 1; i + 1 < codes.size(); ++i) {
            if (codes[i] < 0x80 || (is_cyrillic(codes[i]) && !is_cyrillic_page)) continue;
            score += plausibility(codes[i - 1], codes[i], codes[i + 1], encoding == "Shift_JIS");
        }
        if (codes.size() == 2 || score <= best_score) continue;
        best = encoding;
        best_score = score;
    }
    return best;
}

std::string guard_backslashes(const std::string& text, const std::string& encoding) {
    Strings lines = split(text, '\n');
    for (std::string& line : lines) {
        if (!contains(line, '\\') || is_utf8(line)) continue;
        // Whatever the encoding, nobody continues a comment on purpose right after such a byte.
        const std::string_view code = trim(line);
        if (code.ends_with('\\') && code.find("//") != std::string::npos &&
            (code[code.size() - 2] & 0x80) != 0)
            line += '.';
        if (line.find("R\"") != std::string::npos) continue;
        for (std::size_t at = 0; at + 1 < line.size(); ++at) {
            if ((line[at] & 0x80) == 0 || !decode(line.substr(at, 1), encoding).empty()) continue;
            if (line[++at] != '\\' || at + 1 == line.size()) continue;
            // Its author may have doubled it already: what follows is then no escape.
            const std::string_view rest = std::string_view(line).substr(at + 1);
            const bool is_doubled = rest.size() > 1 && rest[0] == '\\' &&
                                    ((rest[1] & 0x80) != 0 || rest.starts_with("\\\")") ||
                                     rest.starts_with("\\\";") || rest.starts_with("\\\\n"));
            if (!is_doubled) line.insert(at, 1, '\\');
            ++at;
        }
    }
    return join(lines, "\n");
}

}  // namespace grader::sources
