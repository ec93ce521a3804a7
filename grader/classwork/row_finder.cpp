#include "classwork/row_finder.hpp"

#include "base/interrupt.hpp"
#include "classwork/names.hpp"

namespace grader::classwork {
namespace {

std::string plain_text(const std::string& name) {
    return lowercase(join(split_words(composed(name)), " "));
}

}  // namespace

RowFinder::RowFinder(const RosterFile& file) {
    const bool has_parts =
        file.column_for(IdentityPart::first_name) || file.column_for(IdentityPart::last_name);
    for (std::size_t row = 0; row < file.roster.rows.size(); ++row) {
        throw_if_interrupted();
        const std::string name = file.name_in(row);
        if (name.empty()) continue;
        const Strings& cells = file.roster.rows[row].cells;
        // Which of two columns comes first says nothing about how the platform writes the name.
        add_spellings(row, name, same_letters);
        for (const auto& [column, part] : file.identity) {
            if (part == IdentityPart::none || cells[column].empty()) continue;
            const bool is_name = part != IdentityPart::account && part != IdentityPart::number;
            const bool is_part = is_name && has_parts;
            if (!is_part) rows_[same_text][plain_text(cells[column])].insert(row);
            add_spellings(row, cells[column], is_part ? part_of_name : same_letters);
            if (!is_name) {
                const std::string account = plain_text(cells[column]);
                by_account_[account].insert(row);
                by_account_[account.substr(0, account.find('@'))].insert(row);
            }
            // Folders are often called by a number and a name.
            if (!is_name) add_spellings(row, cells[column] + " " + name, same_letters);
        }
    }
}

void RowFinder::add_spellings(std::size_t row, const std::string& text, Fit fit) {
    for (const std::string& key : spellings_of(text)) rows_[fit][key].insert(row);
}

RowNumbers RowFinder::rows_of_account(const std::string& account) const {
    const auto found = by_account_.find(plain_text(account));
    return found != by_account_.end() ? found->second : RowNumbers{};
}

RowNumbers RowFinder::rows_called(const std::string& name) const {
    for (const Fit fit : {same_text, same_letters, part_of_name}) {
        const auto found = rows_[fit].find(fit == same_text ? plain_text(name) : name_key(name));
        if (found != rows_[fit].end()) return found->second;
    }
    return {};
}

}  // namespace grader::classwork
