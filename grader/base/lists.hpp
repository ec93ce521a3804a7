// Everyday work on lists. A `part` is a pointer to a member of the items, or a function of one.
#pragma once

#include <functional>
#include <numeric>
#include <type_traits>
#include <vector>

namespace grader {

template <typename Items, typename Item>
bool contains(const Items& items, const Item& wanted) {
    for (const auto& item : items) {
        if (item == wanted) return true;
    }
    return false;
}

// The first item whose part is `wanted`; null if there is none.
template <typename Items>
const typename Items::value_type* find_by(const Items& items, const auto& part, const auto& wanted) {
    for (const auto& item : items) {
        if (std::invoke(part, item) == wanted) return &item;
    }
    return nullptr;
}

bool contains_by(const auto& items, const auto& part, const auto& wanted) {
    return find_by(items, part, wanted) != nullptr;
}

template <typename Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

// Unless it is there already.
template <typename Item>
void add_new(std::vector<Item>& items, const Item& item) {
    if (!contains(items, item)) items.push_back(item);
}

auto transformed(const auto& items, const auto& part) {
    std::vector<std::decay_t<decltype(std::invoke(part, *items.begin()))>> parts;
    parts.reserve(items.size());
    for (const auto& item : items) parts.push_back(std::invoke(part, item));
    return parts;
}

template <typename Item>
std::vector<Item> filtered(std::vector<Item> items, const auto& is_kept) {
    std::erase_if(items, std::not_fn(is_kept));
    return items;
}

auto total_of(const auto& items, const auto& part) {
    std::decay_t<decltype(std::invoke(part, *items.begin()))> total = 0;
    for (const auto& item : items) total += std::invoke(part, item);
    return total;
}

inline std::vector<std::size_t> all_indexes(std::size_t count) {
    std::vector<std::size_t> all(count);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

std::vector<std::size_t> indexes_where(std::size_t count, const auto& holds) {
    return filtered(all_indexes(count), holds);
}

}  // namespace grader
