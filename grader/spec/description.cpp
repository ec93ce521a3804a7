#include "spec/description.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace grader::spec {

bool Description::is_within(Index block, Index outer) const {
    while (block != none && block != outer) block = blocks[block].parent;
    return block == outer;
}

Index Description::loop_around(Index block) const {
    while (block != none && !blocks[block].is_loop) block = blocks[block].parent;
    return block;
}

const Total& Description::total_in(Index slot) const {
    return *std::ranges::find(totals, slot, &Total::slot);
}

const Field* Description::visible(Index slot, Index block, Index before) const {
    for (const Index id : fields_of_slot[slot]) {
        if (id < before && is_within(block, fields[id].block)) return &fields[id];
    }
    return nullptr;
}

bool Description::knows(const std::vector<Index>& slots, Index block, Index before) const {
    for (const Index slot : slots) {
        const Field* field = visible(slot, block, before);
        if (field == nullptr || field->count) return false;
    }
    return true;
}

std::vector<Index> Description::last_of(const std::vector<Index>& slots, Index block) const {
    std::vector<Index> found;
    for (const Index slot : slots) {
        std::vector<Index> others = slots;
        std::erase(others, slot);
        for (const Index id : fields_of_slot[slot]) {
            const Field& field = fields[id];
            if (field.kind != Kind::counter && is_within(field.block, block) &&
                knows(others, field.block, id))
                found.push_back(id);
        }
    }
    return found;
}

std::string subject_of(const Field& field) {
    return field.is_word() ? "the length of " + field.name : field.name;
}

void append_value(std::string& text, const Field& field, Int value) {
    if (field.kind == Kind::choice) {
        text += field.choices[static_cast<Index>(value)];
        return;
    }
    const fmt::format_int digits(value);
    const std::size_t first_digit = text.size() + (value < 0 ? 1 : 0);
    if (digits.size() < field.width) text.append(field.width - digits.size(), '0');
    text.append(digits.data(), digits.size());
    if (field.decimals == 0) return;
    const auto decimals = static_cast<std::size_t>(field.decimals);
    const std::size_t written = text.size() - first_digit;
    if (written <= decimals) text.insert(first_digit, decimals + 1 - written, '0');
    text.insert(text.size() - decimals, 1, '.');
    if (!field.is_trimmed) return;
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
}

}  // namespace grader::spec
