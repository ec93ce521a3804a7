// Which columns of a roster say who a row is, as opposed to a partner, a tutor, a group or a mark.
#pragma once

#include "model/roster.hpp"

namespace grader::classwork {

enum class IdentityPart : std::uint8_t {
    none,
    name,
    first_name,
    last_name,
    account,  // a login or an address
    number,
};

// By the title's words, all of which must be known: "Student e-mail" is one, and "Partner's e-mail" is not.
IdentityPart identity_part(const std::string& title);

struct IdentityColumn {
    std::size_t index = 0;
    IdentityPart part = IdentityPart::none;
};

// Moodle's worksheet starts with "Participant 12" and the name, in the teacher's language.
bool is_moodle_worksheet(const Roster& roster);

// In their order. If no title is known, they are the first that hold names, and the numbers before those.
std::vector<IdentityColumn> find_identity_columns(const Roster& roster);

// "Participant 12" gives "12".
std::string number_ending(const std::string& cell);

}  // namespace grader::classwork
