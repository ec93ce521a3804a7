#include "classwork/identity_columns.hpp"

#include <algorithm>
#include <set>

#include "classwork/names.hpp"

namespace grader::classwork {
namespace {

constexpr std::size_t max_identity_columns = 16;

struct TitleWords {
    IdentityPart part;
    const char* words;
};

// The first row that has one of a title's words decides. Those of the last only qualify the others.
constexpr TitleWords title_words[] = {
    {IdentityPart::first_name,
     "first firstname given givenname forename vorname prénom prenom voornaam förnamn imię 名 имя"},
    {IdentityPart::last_name,
     "last lastname family familyname surname nachname familienname famille apellido apellidos cognome "
     "sobrenome achternaam efternamn nazwisko 성 姓 фамилия"},
    {IdentityPart::account,
     "login user username userid account handle netid github git hub email mail benutzername anmeldename "
     "courriel "
     "correo usuario 아이디 이메일 メール メールアドレス ユーザ名 邮箱 用户名 логин почта"},
    {IdentityPart::number,
     "id identifier idnumber studentid sid uid number no nr matriculation matrikelnummer matrikelnr "
     "identifiant "
     "numéro matricule identificador matrícula matricola 학번 번호 学籍番号 学生番号 学号 學號"},
    {IdentityPart::name,
     "name fullname studentname student participant learner nom nombre nome naam namn étudiant estudiante "
     "alumno aluno 이름 성명 학생 姓名 氏名 名前 фио студент"},
    {IdentityPart::none,
     "s e d net de of and full sortable display preferred legal address sis org defined university campus "
     "institution institutional roll registration vollständiger adresse complet completo dirección "
     "electrónico "
     "주소"},
};

// A login is not a number, whatever the title calls it; a user's id is.
IdentityPart part_of_words(const Strings& words) {
    if (words == Strings{"user", "id"} || words == Strings{"github", "id"}) return IdentityPart::number;
    std::set<std::string> unknown(words.begin(), words.end());
    std::set<IdentityPart> parts;
    IdentityPart decided = IdentityPart::none;
    for (const auto& [part, known] : title_words) {
        for (const std::string& word : split_words(known)) {
            if (unknown.erase(word) == 0) continue;
            parts.insert(part);
            if (decided == IdentityPart::none) decided = part;
        }
    }
    if (!unknown.empty()) return IdentityPart::none;
    // "Last login" is a date.
    const bool is_part_of_name = decided == IdentityPart::first_name || decided == IdentityPart::last_name;
    if (is_part_of_name && (parts.contains(IdentityPart::account) || parts.contains(IdentityPart::number)))
        return IdentityPart::none;
    return parts.contains(IdentityPart::first_name) && parts.contains(IdentityPart::last_name)
               ? IdentityPart::name
               : decided;
}

// What most of a column's cells look like; nothing for one that is empty or the same for everyone.
IdentityPart part_by_content(const Roster& roster, std::size_t column) {
    std::size_t filled = 0;
    std::size_t with_digits = 0;
    std::size_t addresses = 0;
    std::set<std::string_view> different;
    for (const RosterRow& row : roster.rows) {
        const std::string& cell = row.cells[column];
        if (cell.empty()) continue;
        ++filled;
        different.insert(cell);
        addresses += contains(cell, '@') ? 1U : 0U;
        with_digits += std::ranges::any_of(cell, is_digit) ? 1U : 0U;
    }
    if (filled == 0 || (filled > 2 && different.size() == 1)) return IdentityPart::none;
    if (2 * addresses > filled) return IdentityPart::account;
    return 2 * with_digits > filled ? IdentityPart::number : IdentityPart::name;
}

// A second column of names is the rest of the name, unless it has the same people as the first.
bool repeats_people(const Roster& roster, std::size_t first, std::size_t second) {
    std::set<std::string_view> people;
    for (const RosterRow& row : roster.rows) people.insert(row.cells[first]);
    people.erase("");
    return 2 * std::ranges::count_if(
                   roster.rows, [&](const RosterRow& row) { return people.contains(row.cells[second]); }) >
           std::ssize(roster.rows);
}

std::vector<IdentityColumn> leading_columns(const Roster& roster) {
    std::vector<IdentityColumn> columns;
    for (std::size_t i = 0; i < std::min(roster.titles.size(), max_identity_columns); ++i) {
        const IdentityPart part = i == roster.grade_column ? IdentityPart::none : part_by_content(roster, i);
        if (part == IdentityPart::none) continue;
        if (part != IdentityPart::name && !columns.empty() && columns.back().part == IdentityPart::name)
            break;
        if (!columns.empty() && columns.back().part == IdentityPart::name) {
            // It counts only together with the first.
            if (!repeats_people(roster, columns.back().index, i)) columns.push_back({i, IdentityPart::none});
            break;
        }
        columns.push_back({i, part});
    }
    return columns;
}

}  // namespace

IdentityPart identity_part(const std::string& title) {
    const IdentityPart part = part_of_words(words_of(title));
    return part != IdentityPart::none ? part : part_of_words({name_key(title)});
}

std::string number_ending(const std::string& cell) {
    return cell.substr(cell.find_last_not_of("0123456789") + 1);
}

bool is_moodle_worksheet(const Roster& roster) {
    if (roster.rows.empty() || roster.titles.size() < 2) return false;
    const auto word_of = [](const RosterRow& row) {
        const std::string& cell = row.cells[0];
        const std::size_t digits = number_ending(cell).size();
        return digits == 0 ? "" : cell.substr(0, cell.size() - digits);
    };
    // Shorter words start a school's own numbers, as in "s1234".
    constexpr std::size_t shortest_word = 6;
    const std::string word = word_of(roster.rows.front());
    const bool is_titled_as_id =
        contains(std::initializer_list<IdentityPart>{IdentityPart::number, IdentityPart::none},
                 identity_part(roster.titles[0]));
    return is_titled_as_id && word.size() >= shortest_word && name_key(word) != "student" &&
           std::ranges::all_of(roster.rows, [&](const RosterRow& row) {
               return word_of(row).empty() || word_of(row) == word;
           });
}

std::vector<IdentityColumn> find_identity_columns(const Roster& roster) {
    const bool is_from_github = contains(roster.titles, "github_username");
    const bool is_from_moodle = is_moodle_worksheet(roster);
    std::vector<IdentityColumn> columns;
    for (std::size_t i = 0; i < roster.titles.size() && columns.size() < max_identity_columns; ++i) {
        IdentityPart part = identity_part(roster.titles[i]);
        // GitHub Classroom's "name" is that of a profile, which anyone may choose.
        if (is_from_github && roster.titles[i] == "name") continue;
        if (is_from_github && roster.titles[i] == "identifier") part = IdentityPart::name;
        if (is_from_moodle && i == 0) part = IdentityPart::number;
        // With anonymous marking there is no name, and the status comes next.
        if (is_from_moodle && i == 1 && part == IdentityPart::none &&
            name_key(roster.titles[i]) != "status" && i != roster.grade_column)
            part = part_by_content(roster, i);
        if (part != IdentityPart::none) columns.push_back({i, part});
    }
    const bool has_only_numbers = std::ranges::all_of(
        columns, [](const IdentityColumn& column) { return column.part == IdentityPart::number; });
    if (!has_only_numbers || is_from_moodle) return columns;
    for (const IdentityColumn& column : leading_columns(roster)) {
        if (!contains_by(columns, &IdentityColumn::index, column.index)) columns.push_back(column);
    }
    std::ranges::sort(columns, {}, &IdentityColumn::index);
    return columns;
}

}  // namespace grader::classwork
