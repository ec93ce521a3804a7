#include "spec/shrink.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/interrupt.hpp"
#include "spec/cuts.hpp"
#include "spec/dice.hpp"
#include "spec/recording.hpp"

namespace grader::spec {
namespace {

// An input with more parts than this, none of which can go in bulk, is not tried part by part.
constexpr Int few_parts = 64;

std::uint64_t magnitude_of(Int value) {
    return value < 0 ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
}

class Shrinker {
public:
    Shrinker(const Description& description, Recording recording, TextOracle& oracle)
        : description_(description), recording_(std::move(recording)), oracle_(oracle) {}

    void run() {
        for (std::uint64_t before = UINT64_MAX; before != adopted_;) {
            before = adopted_;
            for (Index i = 0; i < std::min<Index>(find_owners(recording_).size(), 4 * few_parts); ++i)
                remove_parts(i);
            if (before != adopted_) continue;
            change_branches();
            for (const Field& field : description_.fields) {
                if (field.is_word()) {
                    simplify_letters(field);
                } else if (field.low) {
                    simplify_together(field);
                }
            }
            for (Index at = 0; at < std::min<Index>(recording_.entries.size(), 4 * few_parts); ++at)
                lower_value(at);
            if (before == adopted_ && oracle_.has_time_to_spare()) remove_scattered_parts();
        }
    }

private:
    using Change = std::function<void(Index candidate, Revision&)>;
    using BlockChange = std::function<void(Int from, Int length, Revision&)>;

    std::optional<Index> adopt(Index count, const Change& change) {
        throw_if_interrupted();
        if (count == 0) return std::nullopt;
        const std::optional<Index> chosen = oracle_.adopt_first(count, [&](Index candidate) -> Variants {
            Revision revision(recording_);
            change(candidate, revision);
            std::optional<std::string> text = replay(description_, recording_, revision);
            if (!text || !is_simpler(*text, recording_.input)) return {};
            return {[input = std::move(*text)] { return input; }};
        });
        if (!chosen) return std::nullopt;
        std::optional<Recording> recording = record(description_, oracle_.best());
        if (!recording) return std::nullopt;
        recording_ = std::move(*recording);
        ++adopted_;
        return chosen;
    }

    void change_blocks(const std::function<Int()>& size, const BlockChange& change) {
        const auto length = [&] { return static_cast<Index>(std::max<Int>(size(), 0)); };
        shrink_blocks(length, Blocks::adjacent, [&](const auto& blocks) {
            return adopt(blocks.size(), [&](Index i, Revision& revision) {
                change(static_cast<Int>(blocks[i].begin), static_cast<Int>(blocks[i].size()), revision);
            });
        });
    }

    // Removes some of what one size counts. Its entry keeps its index until it counts nothing.
    void remove_parts(Index which) {
        const Index owner = find_owners(recording_)[which];
        const Field* const field = recording_.entries[owner].field;
        const auto size = [&]() -> Int {
            const bool stands = owner < recording_.entries.size() && recording_.entries[owner].field == field;
            return stands ? recording_.entries[owner].value : 0;
        };
        const auto remove = [&](Int from, Int length, Revision& revision) {
            cut(recording_, owner, from, length, revision);
        };
        change_blocks(size, remove);
        while (size() > few_parts) {
            const std::vector<std::uint64_t> steps = steps_down(static_cast<std::uint64_t>(size()));
            const auto keep = [&](Index i, Revision& revision) {
                remove(static_cast<Int>(steps[i]), size() - static_cast<Int>(steps[i]), revision);
            };
            if (!adopt(steps.size(), keep)) return;
        }
    }

    // Parts may only go together, and only with a setting such as a period lowered to match.
    void remove_scattered_parts() {
        constexpr Int tries_per_part = 24;
        std::vector<Index> owners = find_owners(recording_);
        std::erase_if(owners, [&](Index owner) {
            return recording_.entries[owner].value < 4 || recording_.entries[owner].value > few_parts;
        });
        if (owners.empty()) return;
        std::vector<Index> settings;
        for (Index at = 0; at < recording_.entries.size(); at = recording_.entries[at].end) {
            const Entry& entry = recording_.entries[at];
            if (entry.type == Entry::Type::value && !entry.field->is_size && !entry.field->is_word())
                settings.push_back(at);
        }
        adopt(static_cast<Index>(tries_per_part * recording_.entries[owners[0]].value),
              [&](Index candidate, Revision& revision) {
                  Dice dice(adopted_, candidate);
                  const Index owner = dice.pick(owners);
                  std::vector<Index> parts = all_indexes(static_cast<Index>(recording_.entries[owner].value));
                  dice.shuffle(parts);
                  parts.resize(dice.chance(50) ? 2 : 2 + dice.index(parts.size() - 2));
                  for (const Index part : parts) cut(recording_, owner, static_cast<Int>(part), 1, revision);
                  if (settings.empty() || dice.chance(40)) return;
                  Int& setting = revision.values[dice.pick(settings)];
                  setting = saturated(Wide{setting} - dice.in({1, std::ssize(parts) - 1}));
              });
    }

    std::vector<Index> entries_of(const Field& field) const {
        std::vector<Index> found;
        for (Index at = 0; at < recording_.entries.size(); ++at) {
            const Entry& entry = recording_.entries[at];
            if (entry.type == Entry::Type::value && entry.field == &field) found.push_back(at);
        }
        return found;
    }

    void change_branches() {
        for (Index at = 0; at < std::min<Index>(recording_.entries.size(), 4 * few_parts); ++at) {
            const Entry& entry = recording_.entries[at];
            if (entry.type != Entry::Type::branch) continue;
            adopt(entry.statement->blocks.size(),
                  [&](Index i, Revision& revision) { revision.values[at] = static_cast<Int>(i); });
        }
    }

    // Changes that keep the order or the differences of a field's values, which one at a time would not.
    void simplify_together(const Field& field) {
        if (field.is_size || entries_of(field).size() < 2) return;
        const Int lowest = field.low->op == Op::constant ? std::max<Int>(saturated(field.low->value), 0) : 1;
        const auto simplify = [&](Int from, Int length, Revision& revision) {
            const std::vector<Index> entries = entries_of(field);
            for (Int i = from; i < from + length; ++i) revision.values[entries[static_cast<Index>(i)]] = 0;
        };
        change_blocks([&] { return static_cast<Int>(entries_of(field).size()); }, simplify);
        const auto transform = [&](Index how, Revision& revision) {
            const std::vector<Index> entries = entries_of(field);
            if (how == 0) return compress(entries, lowest, revision);
            Int least = INT64_MAX;
            for (const Index entry : entries) least = std::min(least, revision.values[entry]);
            for (const Index entry : entries) {
                Int& value = revision.values[entry];
                value = how == 1 ? saturated(Wide{value} - least + lowest) : value / (how == 2 ? 1024 : 2);
            }
        };
        while (adopt(4, transform)) continue;
    }

    void simplify_letters(const Field& field) {
        const auto rewrite = [&](Revision& revision, const std::function<char(Int, char)>& new_letter) {
            Int position = 0;
            for (const Index entry : entries_of(field)) {
                std::string word(recording_.word(entry));
                for (char& letter : word) letter = new_letter(position++, letter);
                revision.set_word(entry, std::move(word));
            }
        };
        const auto letters = [&] {
            std::string all;
            for (const Index entry : entries_of(field)) all += recording_.word(entry);
            return all;
        };
        const char simplest =
            *std::min_element(field.alphabet.begin(), field.alphabet.end() - (field.has_spaces() ? 1 : 0));
        change_blocks([&] { return static_cast<Int>(letters().size()); },
                      [&](Int from, Int length, Revision& revision) {
                          rewrite(revision, [&](Int at, char letter) {
                              return at >= from && at < from + length ? simplest : letter;
                          });
                      });
        const std::string present = letters();
        for (Index old = 1; old < field.alphabet.size(); ++old) {
            if (!contains(present, field.alphabet[old])) continue;
            adopt(std::min<Index>(old, 4), [&](Index i, Revision& revision) {
                rewrite(revision, [&](Int, char letter) {
                    return letter == field.alphabet[old] ? field.alphabet[i] : letter;
                });
            });
        }
    }

    // Along with all that equal it, and then alone.
    void lower_value(Index at) {
        for (const bool with_equals : {true, false}) {
            while (at < recording_.entries.size()) {
                const Entry entry = recording_.entries[at];
                const auto is_equal = [&](const Entry& other) {
                    return other.type == Entry::Type::value && !other.field->is_word() &&
                           other.value == entry.value && other.field->is_size == entry.field->is_size;
                };
                if (entry.type != Entry::Type::value || !is_equal(entry)) return;
                if (with_equals &&
                    std::count_if(recording_.entries.begin(), recording_.entries.end(), is_equal) < 2)
                    break;
                std::vector<Int> lower;
                if (entry.value < 0) lower.push_back(saturated(-Wide{entry.value}));
                for (const std::uint64_t step : steps_down(magnitude_of(entry.value)))
                    lower.push_back(entry.value < 0 ? -static_cast<Int>(step) : static_cast<Int>(step));
                const auto change = [&](Index i, Revision& revision) {
                    revision.values[at] = lower[i];
                    for (Index other = 0; with_equals && other < recording_.entries.size(); ++other) {
                        if (is_equal(recording_.entries[other])) revision.values[other] = lower[i];
                    }
                };
                if (!adopt(lower.size(), change)) break;
            }
        }
    }

    const Description& description_;
    Recording recording_;
    TextOracle& oracle_;
    std::uint64_t adopted_ = 0;
};

}  // namespace

bool shrink(const Spec& spec, TextOracle& oracle) {
    std::optional<Recording> recording = record(spec.description(), oracle.best());
    if (!recording) return false;
    Shrinker(spec.description(), std::move(*recording), oracle).run();
    return true;
}

}  // namespace grader::spec
