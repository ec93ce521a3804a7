// What the parts of a Kattis package share, in the 2025-09 and the legacy format.
#pragma once

#include <tuple>

#include "export/groups.hpp"

namespace grader::exporting {

// A folder of tests.
struct Folder {
    std::string path;              // below data/
    const Group* group = nullptr;  // null for the samples
    Indexes tests;
    Strings names;  // of those tests

    std::string name() const { return Path(path).filename(); }
};

struct Layout {
    std::vector<Group> groups;
    std::vector<Folder> folders;  // the samples come first, and may be none
    bool is_scoring = false;
    bool has_partial_credit = false;
};

// The programs that validate inputs. Each picks its own arguments by the one that it is given.
class InputValidators {
public:
    explicit InputValidators(Draft& draft);

    // The legacy format has the same for a whole folder, so there an input must pass with any one of them.
    Strings arguments_for(const Folder& folder, std::size_t test);

    void write();

private:
    struct Calls {
        std::vector<Strings> arguments;  // of each of the problem's validators
        std::string spec;                // with a subtask's condition; empty for the problem's own
        std::string subtask;             // if it has validations of its own

        bool operator<(const Calls& other) const {
            return std::tie(arguments, spec, subtask) < std::tie(other.arguments, other.spec, other.subtask);
        }
    };

    std::string name_for(const Folder& folder, std::size_t test);
    std::string script_start() const;
    void write_program(std::size_t index, const std::string& folder);
    void write_spec(const std::string& folder);
    void write_validations(const Program& program, const std::string& folder);

    Draft& draft_;
    std::map<Calls, std::string> names_;
    UniqueNames unique_;
    std::map<std::string, Strings> by_folder_;
};

class OutputValidator {
public:
    OutputValidator(Draft& draft, Checking& checking, const Layout& layout);

    Strings arguments_for(const Folder& folder, std::size_t test);
    bool is_custom() const { return kind_ != Kind::default_validator; }
    bool is_adapted() const { return kind_ == Kind::adapted; }

    void write();

private:
    enum class Kind : std::uint8_t { default_validator, as_it_is, adapted };

    Draft& draft_;
    Checking& checking_;
    bool states_points_;
    Kind kind_ = Kind::adapted;
};

// The format's code for a language of ours.
std::string kattis_language(const std::string& name);

// include/ and submissions/. Returns the codes of the languages that the problem allows; none for all.
Strings write_kattis_solutions(Draft& draft, const Layout& layout);

}  // namespace grader::exporting
