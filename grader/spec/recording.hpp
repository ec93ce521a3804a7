// A valid input taken apart, and put together again after a change.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "spec/description.hpp"

namespace grader::spec {

// Entries are in the order of the input. Those that make up a list or a pass follow it.
struct Entry {
    enum class Type : std::uint8_t { value, list, pass, branch };
    static constexpr std::uint32_t nobody = UINT32_MAX;

    Type type = Type::value;
    std::uint32_t end = 0;         // the first entry that is not part of this one
    std::uint32_t owner = nobody;  // the entry that gives a list's or a word's length, or an index's range
    std::uint32_t word_at = 0;     // in the input
    const Field* field = nullptr;  // of a value or an array
    const Statement* statement = nullptr;
    Int value = 0;  // or a list's length, or which branch
};

struct Recording {
    std::string input;
    std::vector<Entry> entries;

    std::string_view word(Index entry) const {
        return std::string_view(input).substr(entries[entry].word_at,
                                              static_cast<Index>(entries[entry].value));
    }
};

// Nothing if the input is not valid.
std::optional<Recording> record(const Description& description, const std::string& input);

// What to make of each entry.
struct Revision {
    explicit Revision(const Recording& recording);

    std::vector<Int> values;  // for a word: -1 to keep it, or its place in `words`
    std::vector<bool> removed;
    Strings words;

    void set_word(Index entry, std::string word);
};

// Values are moved into their ranges, lists are cut to their counts, and what is missing is filled in as
// simply as can be. Nothing if that does not give a valid input.
std::optional<std::string> replay(const Description& description, const Recording& recording,
                                  const Revision& revision);

}  // namespace grader::spec
