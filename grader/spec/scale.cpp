#include "spec/scale.hpp"

#include <algorithm>

#include "spec/sizes.hpp"

namespace grader::spec {
namespace {

bool can_vary(const Field& field) {
    return field.low && (field.low->op != Op::constant || field.high->op != Op::constant ||
                         field.low->value < field.high->value);
}

// Such as the rows of a grid, whose length is an earlier size.
bool only_repeats_a_size(const Field& field) {
    return field.low->op == Op::name && field.high->op == Op::name && field.low->slot == field.high->slot;
}

std::vector<Index> sizes_among(const Description& description, const Extents& peaks) {
    std::vector<Index> sizes;
    std::vector<Index> numbers;
    for (const Field& field : description.fields) {
        if (!can_vary(field) || only_repeats_a_size(field) || peaks[field.id] < 2) continue;
        const bool is_short_item =
            field.is_word() && field.highest <= short_word && (field.count || field.block != 0);
        if ((field.is_size || field.is_word()) && !is_short_item) sizes.push_back(field.id);
        if (field.kind == Kind::integer) numbers.push_back(field.id);
    }
    for (Index loop = description.fields.size(); loop < peaks.size(); ++loop) {
        if (peaks[loop] > 1) sizes.push_back(loop);
    }
    return sizes.empty() ? numbers : sizes;
}

}  // namespace

Extents Scale::caps(Int size) const {
    Extents result(peaks.size(), INT64_MAX);
    for (const Index extent : scaled)
        result[extent] = std::max<Int>(saturated(Wide{peaks[extent]} * size / top()), 1);
    for (const Index extent : held) result[extent] = peaks[extent];
    return result;
}

std::optional<Scale> scale_of(const Spec& spec, const Extents& peaks) {
    const Description& description = spec.description();
    const std::vector<Field>& fields = description.fields;
    const std::vector<Index> sizes = sizes_among(description, peaks);
    if (sizes.empty()) return std::nullopt;
    const auto name_of_extent = [&](Index extent) {
        if (extent >= fields.size()) return std::string("repeats");
        return fields[extent].is_word() ? "len(" + fields[extent].name + ")" : fields[extent].name;
    };
    const auto counts_datasets = [&](Index extent) {
        return extent >= fields.size() || fields[extent].counts_sizes;
    };
    const Index greatest = std::ranges::max(sizes, {}, [&](Index extent) { return peaks[extent]; });
    Scale scale{name_of_extent(greatest), {}, greatest, {greatest}, peaks};
    // Datasets grow in number or in size, never both. A size that is small at its bound stays there.
    for (const Index extent : sizes) {
        const bool is_small = peaks[extent] <= short_word && peaks[extent] < peaks[greatest];
        if (extent == greatest || is_small || counts_datasets(extent) || counts_datasets(greatest)) continue;
        scale.scaled.push_back(extent);
        const std::string name = name_of_extent(extent);
        if (name != scale.name && !contains(scale.others, name)) scale.others.push_back(name);
    }
    // What is not scaled must not take up the room that is set free.
    for (const Index extent : sizes) {
        if (!contains(scale.scaled, extent)) scale.held.push_back(extent);
    }
    return scale;
}

}  // namespace grader::spec
