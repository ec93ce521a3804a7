#include "search/sized_inputs.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/printable.hpp"
#include "model/recipes.hpp"
#include "spec/scale.hpp"

namespace grader::search {
namespace {

constexpr std::size_t max_calls_of_generator = 12;

Trial at_size(const spec::Spec& spec, spec::Shape shape, const spec::Scale& scale, std::uint64_t seed,
              std::int64_t size) {
    shape.strategy.caps = scale.caps(size);
    Diagnostics errors;
    auto made = spec::draw_shape(spec, shape, seed, errors);
    if (!made) return {.size = size, .outcome = Outcome::dropped, .error = errors.front()};
    // A size that depends on random values falls a little short of its top.
    const std::int64_t drawn = made->peaks[scale.greatest];
    const bool is_top = size == scale.top() && drawn >= size - size / 20;
    return {.origin = Origin::spec,
            .size = is_top ? size : std::max<std::int64_t>(drawn, 1),
            .input = Data::of(std::move(made->input))};
}

// The range with the highest end.
std::optional<std::size_t> size_parameter(const std::vector<Parameter>& parameters) {
    std::optional<std::size_t> widest;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const bool is_range = parameters[i].choices.empty() &&
                              parameters[i].high > std::max<std::int64_t>(parameters[i].low, 1);
        if (is_range && (!widest || parameters[i].high > parameters[*widest].high)) widest = i;
    }
    return widest;
}

// The values with which a test calls the generator, if its arguments fit those for stress.
std::optional<std::vector<std::int64_t>> values_in(const Invocation& test, const Invocation& stress) {
    if (test.program.file != stress.program.file || test.arguments.size() != stress.arguments.size())
        return std::nullopt;
    std::vector<std::int64_t> values;
    for (std::size_t i = 0; i < test.arguments.size(); ++i) {
        const std::string& given = test.arguments[i];
        const ArgumentPattern pattern({stress.arguments[i]});
        if (pattern.parameters().empty()) {
            if (given != stress.arguments[i] && stress.arguments[i].find("{seed}") == std::string::npos)
                return std::nullopt;
            continue;
        }
        const Strings& choices = pattern.parameters().front().choices;
        const std::int64_t value = choices.empty()
                                       ? parse_integer(given).value_or(0)
                                       : std::find(choices.begin(), choices.end(), given) - choices.begin();
        if (pattern.parameters().size() > 1 || (!choices.empty() && value == std::ssize(choices)) ||
            pattern.fill({.values = {value}}) != Strings{given})
            return std::nullopt;
        values.push_back(value);
    }
    return values;
}

// Each combination of choices, with the ranges at their ends; a few more than can be used, at most.
std::vector<std::vector<std::int64_t>> every_choice(const std::vector<Parameter>& parameters) {
    std::vector<std::vector<std::int64_t>> calls(1);
    for (const Parameter& parameter : parameters) {
        std::vector<std::vector<std::int64_t>> longer;
        for (std::int64_t value = parameter.high; value >= (parameter.choices.empty() ? parameter.high : 0);
             --value) {
            for (const auto& call : calls) longer.emplace_back(call).push_back(value);
        }
        longer.resize(std::min(longer.size(), max_calls_of_generator + 1));
        calls = std::move(longer);
    }
    return calls;
}

// Ranges for stress are kept small, so the problem's large tests know better how far the size goes.
std::vector<std::vector<std::int64_t>> largest_calls(const Programs& programs, std::size_t generator,
                                                     std::size_t size) {
    const Problem& problem = programs.problem;
    const std::vector<Parameter>& parameters = programs.patterns()[generator].parameters();
    std::vector<std::vector<std::int64_t>> calls;
    std::int64_t largest = 0;
    for (const TestCase& test : problem.rules.tests) {
        const auto values = test.generator
                                ? values_in(*test.generator, problem.authoring.stress_generators[generator])
                                : std::nullopt;
        if (!values || (*values)[size] <= parameters[size].high || contains(calls, *values)) continue;
        calls.push_back(*values);
        largest = std::max(largest, (*values)[size]);
    }
    std::erase_if(calls, [&](const auto& call) { return call[size] < largest / 4; });
    if (calls.empty()) return every_choice(parameters);
    // A choice that no large test makes takes the first one's other values.
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        for (std::int64_t choice = 0; choice < std::ssize(parameters[i].choices); ++choice) {
            if (std::ranges::any_of(calls, [&](const auto& call) { return call[i] == choice; })) continue;
            calls.push_back(calls.front());
            calls.back()[i] = choice;
        }
    }
    return calls;
}

// The generator's command, with n for the size.
std::string name_of_call(const Programs& programs, Recipe recipe, std::size_t size) {
    recipe.seed = INT64_MAX;
    recipe.values[size] = INT64_MIN;
    Strings words = programs.describe(recipe);
    words.front() = Path(words.front()).filename();
    return substitute(join(words, " "),
                      {{std::to_string(INT64_MAX), "{seed}"}, {std::to_string(INT64_MIN), "n"}});
}

void add_shapes(const spec::Spec& spec, std::uint64_t seed, std::vector<SizedInputs>& all, Strings& notes) {
    std::map<std::pair<spec::Split, spec::Split>, spec::Extents> peaks_by_layout;
    for (const spec::Shape& shape : spec::slow_shapes(spec)) {
        spec::Extents& peaks = peaks_by_layout[{shape.strategy.split, shape.strategy.grid}];
        Diagnostics errors;
        if (const auto largest = peaks.empty() ? spec::draw_shape(spec, shape, seed, errors) : std::nullopt)
            peaks = largest->peaks;
        if (!errors.empty()) {
            notes.push_back("no input is " + in_quotes(shape.name) + ": " + errors.front().message);
            continue;
        }
        const std::optional<spec::Scale> scale = spec::scale_of(spec, peaks);
        if (!scale) {
            if (const std::string note = "the spec has no size that can grow"; !contains(notes, note))
                notes.push_back(note);
            continue;
        }
        all.push_back({{shape.name, scale->name, scale->others, scale->top()},
                       1,
                       [&spec, shape, scale = *scale, seed](Worker& /*worker*/, std::int64_t size) {
                           return at_size(spec, shape, scale, seed, size);
                       }});
    }
}

void add_generators(const Programs& programs, std::uint64_t seed, std::vector<SizedInputs>& all,
                    Strings& notes) {
    std::set<std::string> names;
    for (std::size_t generator = 0; generator < programs.patterns().size(); ++generator) {
        const std::string& file = programs.problem.authoring.stress_generators[generator].program.name;
        const std::vector<Parameter>& parameters = programs.patterns()[generator].parameters();
        const std::optional<std::size_t> place = size_parameter(parameters);
        if (!place) {
            notes.push_back(file +
                            " is left out: its arguments have no range, such as {1..200000}, to be the size");
            continue;
        }
        auto calls = largest_calls(programs, generator, *place);
        if (calls.size() > max_calls_of_generator) {
            notes.push_back("only " + count_of(max_calls_of_generator, "pattern") + " of " + file +
                            " are tried");
            calls.resize(max_calls_of_generator);
        }
        for (const auto& values : calls) {
            const Recipe recipe{generator, derived_seed(static_cast<std::int64_t>(seed), generator), values};
            const std::string name = name_of_call(programs, recipe, *place);
            if (!names.insert(name + std::to_string(values[*place])).second) continue;
            const auto at = [&programs, sized = recipe, place = *place](Worker& worker,
                                                                        std::int64_t size) mutable {
                sized.values[place] = size;
                Trial trial = programs.generate(worker, sized);
                trial.size = size;
                return trial;
            };
            all.push_back(
                {{name, "n", {}, values[*place]}, std::max<std::int64_t>(parameters[*place].low, 1), at});
        }
    }
}

}  // namespace

std::vector<SizedInputs> sized_inputs(const Programs& programs, const InputOptions& options, Strings& notes) {
    constexpr Bytes max_kept_bytes = 32 * mib;  // of each, for other runs and other solutions
    std::vector<SizedInputs> all;
    if (const auto& spec = programs.problem.authoring.spec; spec && options.draws_from_spec)
        add_shapes(*spec, options.seed, all, notes);
    add_generators(programs, options.seed, all, notes);
    for (SizedInputs& inputs : all) {
        inputs.at = [&programs, make = inputs.at, kept = std::map<std::int64_t, Trial>(),
                     room = max_kept_bytes](Worker& worker, std::int64_t size) mutable {
            if (kept.contains(size)) return kept[size];
            Trial trial = make(worker, size);
            programs.validate(worker, trial);
            if (trial.input.size() > room) return trial;
            room -= trial.input.size();
            return kept[size] = trial;
        };
    }
    return all;
}

}  // namespace grader::search
