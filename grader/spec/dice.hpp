// Random numbers that are the same on every platform. Make one draw per statement: C++ leaves the order of
// operands open. <grader/random.hpp> does not serve here, since it obeys the environment and may exit.
#pragma once

#include <utility>

#include "spec/description.hpp"

namespace grader::spec {

// The output function of SplitMix64.
constexpr std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
    return bits ^ (bits >> 31);
}

class Dice {
public:
    Dice(std::uint64_t seed, std::uint64_t stream) : state_(scrambled(scrambled(seed + step) + stream)) {}

    std::uint64_t bits() { return scrambled(state_ += step); }

    Int in(Range range) {
        __extension__ using Product = unsigned __int128;
        const Product offset = (Product{bits()} * static_cast<Product>(range.count())) >> 64;
        return static_cast<Int>(range.low + static_cast<Wide>(offset));
    }

    std::size_t index(std::size_t size) {
        return static_cast<std::size_t>(in({0, static_cast<Int>(size) - 1}));
    }
    bool chance(int percent) { return in({0, 99}) < percent; }

    template <typename Items>
    const auto& pick(const Items& items) {
        return items[index(items.size())];
    }

    template <typename Items>
    void shuffle(Items& items) {
        for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[index(i)]);
    }

private:
    static constexpr std::uint64_t step = 0x9e3779b97f4a7c15ULL;

    std::uint64_t state_;
};

}  // namespace grader::spec
