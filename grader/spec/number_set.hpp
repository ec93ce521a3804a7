// A set of integers that takes millions of them without an allocation for each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "spec/dice.hpp"

namespace grader::spec {

class NumberSet {
public:
    bool contains(Int number) const {
        if (number == vacant) return has_vacant_;
        return !table_.empty() && table_[place_of(number)] == number;
    }

    // False if it was there already.
    bool insert(Int number) {
        if (number == vacant) return !std::exchange(has_vacant_, true);
        if (2 * size_ >= table_.size()) grow();
        if (std::exchange(table_[place_of(number)], number) == number) return false;
        ++size_;
        return true;
    }

private:
    static constexpr Int vacant = INT64_MIN;

    std::size_t place_of(Int number) const {
        const std::size_t mask = table_.size() - 1;
        std::size_t place = scrambled(static_cast<std::uint64_t>(number)) & mask;
        while (table_[place] != vacant && table_[place] != number) place = (place + 1) & mask;
        return place;
    }

    void grow() {
        const std::vector<Int> old = std::move(table_);
        table_.assign(old.empty() ? 16 : 2 * old.size(), vacant);
        for (const Int number : old) {
            if (number != vacant) table_[place_of(number)] = number;
        }
    }

    std::vector<Int> table_;
    std::size_t size_ = 0;
    bool has_vacant_ = false;
};

}  // namespace grader::spec
