// Looks a roster's rows up by name, login, address or number, in its identity columns alone.
#pragma once

#include <array>
#include <map>
#include <set>

#include "classwork/roster_file.hpp"

namespace grader::classwork {

using RowNumbers = std::set<std::size_t>;

class RowFinder {
public:
    explicit RowFinder(const RosterFile& file);

    // All that fit it best.
    RowNumbers rows_called(const std::string& name) const;

    // Those with this login, address or number, or with an address that starts with it.
    RowNumbers rows_of_account(const std::string& account) const;

private:
    // From the best fit to the worst.
    enum Fit : std::uint8_t { same_text, same_letters, part_of_name, fit_count };

    void add_spellings(std::size_t row, const std::string& text, Fit fit);

    std::array<std::map<std::string, RowNumbers>, fit_count> rows_;
    std::map<std::string, RowNumbers> by_account_;
};

}  // namespace grader::classwork
