// A set of integers that takes millions of them without an allocation for each.
#pragma once

#include "spec/dice.hpp"

namespace grader::spec {

class NumberSet {
public:
    // While the set is empty: keeps these numbers as bits, which is faster when many of them will come.
    void expect(Range range) {
        first_dense_ = range.low;
        dense_.assign(static_cast<std::size_t>(range.count()), false);
    }

    bool contains(Int number) const {
        if (dense_place(number) < dense_.size()) return dense_[dense_place(number)];
        if (number == vacant) return has_vacant_;
        return !table_.empty() && table_[place_of(number)] == number;
    }

    // False if it was there already.
    bool insert(Int number) {
        if (const std::size_t place = dense_place(number); place < dense_.size()) {
            const bool is_new = !dense_[place];
            dense_[place] = true;
            return is_new;
        }
        if (number == vacant) return !std::exchange(has_vacant_, true);
        if (2 * size_ >= table_.size()) grow();
        if (std::exchange(table_[place_of(number)], number) == number) return false;
        ++size_;
        return true;
    }

private:
    static constexpr Int vacant = INT64_MIN;

    std::size_t dense_place(Int number) const {
        return static_cast<std::size_t>(number) - static_cast<std::size_t>(first_dense_);
    }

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

    std::vector<bool> dense_;
    Int first_dense_ = 0;
    std::vector<Int> table_;
    std::size_t size_ = 0;
    bool has_vacant_ = false;
};

}  // namespace grader::spec
