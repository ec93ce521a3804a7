#include "spec/guess.hpp"

#include <algorithm>
#include <functional>

#include "spec/describe.hpp"
#include "spec/generate.hpp"
#include "spec/shrink.hpp"
#include "spec/validate.hpp"
#include "spec/vary.hpp"

namespace grader::spec {
namespace {

constexpr std::size_t max_samples = 32;
constexpr std::size_t max_sample_bytes = 2 << 20;

// An empty array at the end of a sample gets its line back.
bool accepts_all(const Spec& spec, Strings& samples) {
    for (std::string& sample : samples) {
        if (is_valid(spec, sample)) continue;
        if (!is_valid(spec, sample + '\n')) return false;
        sample += '\n';
    }
    return true;
}

Guess guess_from(const Strings& texts) {
    Guess guessed{std::nullopt, texts};
    std::vector<Sample> samples;
    for (const std::string& text : texts) samples.push_back(lines_of(text));
    const std::optional<Layout> layout = find_layout(samples);
    if (!layout) return guessed;
    const Table table = gather_columns(*layout, samples);
    for (int width = 0; width < static_cast<int>(Width::count); ++width) {
        Diagnostics mistakes;
        const std::optional<Spec> spec = parse(describe(table, static_cast<Width>(width)), {}, mistakes);
        if (!spec || !accepts_all(*spec, guessed.samples)) return {std::nullopt, texts};
        guessed.widenings.push_back(*spec);
    }
    guessed.spec = guessed.widenings[static_cast<Index>(Width::down_to_one)];
    guessed.has_forms = std::ranges::any_of(table.columns, has_inner_form);
    guessed.is_loose = guessed.has_forms || !markers_of(texts).empty();
    return guessed;
}

// Blank lines may be empty arrays, or only decoration.
Guess guess_either_way(const Strings& texts) {
    Strings dense = texts;
    for (std::string& text : dense) text = without_blank_lines(std::move(text));
    Guess guessed = guess_from(texts);
    if (dense == texts || (guessed.spec && guessed.spec->text().find("blank") == none && !guessed.is_loose))
        return guessed;
    Guess without_blanks = guess_from(dense);
    return without_blanks.spec ? without_blanks : guessed;
}

// Starts from another spelling of the failing input, since generators often leave spaces at the ends of
// lines.
class RespeltOracle final : public TextOracle {
public:
    RespeltOracle(TextOracle& oracle, std::string start) : oracle_(oracle), start_(std::move(start)) {}

    const std::string& best() const override { return has_moved_ ? oracle_.best() : start_; }
    bool has_time_to_spare() const override { return oracle_.has_time_to_spare(); }

    std::optional<std::size_t> adopt_first(std::size_t count,
                                           const std::function<Variants(std::size_t)>& candidate) override {
        const std::optional<std::size_t> chosen = oracle_.adopt_first(count, candidate);
        has_moved_ = has_moved_ || chosen;
        return chosen;
    }

private:
    TextOracle& oracle_;
    std::string start_;
    bool has_moved_ = false;
};

bool shrink_within(const Guess& guess, TextOracle& oracle) {
    if (guess.is_loose) return false;
    const std::string tidy = tidied(oracle.best());
    for (auto width = static_cast<Index>(Width::down_to_one); width < guess.widenings.size(); ++width) {
        for (const std::string& start : {tidy, tidy + '\n', without_blank_lines(tidy)}) {
            RespeltOracle respelt(oracle, start);
            if (shrink(guess.widenings[width], respelt)) return true;
        }
    }
    return false;
}

Width widest_for(std::uint64_t number) {
    if (number < 80) return Width::seen;
    if (number < 500) return Width::rounded;
    return number < 12000 ? Width::down_to_one : Width::wide;
}

}  // namespace

Guess guess(const Strings& samples) {
    Strings texts;
    std::size_t bytes = 0;
    for (const std::string& sample : samples) {
        if (texts.size() == max_samples || bytes + sample.size() > max_sample_bytes) continue;
        std::string text = tidied(sample);
        if (text.empty() || contains(texts, text)) continue;
        bytes += text.size();
        texts.push_back(std::move(text));
    }
    return texts.empty() ? Guess() : guess_either_way(texts);
}

bool is_better_than(const Guess& guess, const Spec& spec) {
    return guess.has_forms && !spec.unread().empty() &&
           std::ranges::none_of(spec.description().fields, &Field::is_joined);
}

int distance(const Guess& guess, const std::string& input) {
    const auto accepts = [&](const Spec& spec) { return is_valid(spec, input); };
    if (guess.widenings.empty()) return static_cast<int>(Width::count);
    return static_cast<int>(std::ranges::find_if(guess.widenings, accepts) - guess.widenings.begin());
}

std::optional<GuessedCase> guessed_case(const Guess& guess, std::uint64_t seed, std::uint64_t number,
                                        const Constants& constants) {
    constexpr int tries = 20;
    constexpr int max_level = 12;
    constexpr std::size_t max_varied_bytes = 1000;
    if (guess.samples.empty()) return std::nullopt;
    Dice dice(~seed, number);
    if (!guess.spec) return GuessedCase{vary(guess.samples, true, dice), distance(guess, "")};
    const auto widest = static_cast<Index>(widest_for(number));
    const Spec& spec = guess.widenings[dice.chance(70) ? widest : dice.index(widest + 1)];
    std::optional<std::string> input;
    if (!guess.is_loose && dice.chance(65)) {
        Diagnostics obstacles;
        input = stress_case(spec, seed, number + 20, {1, max_level}, obstacles);
        if (input && input->size() < max_varied_bytes && dice.chance(30))
            input = neighbour_of(spec, *input, constants, dice);
    }
    for (int attempt = 0; attempt < tries && !input; ++attempt) {
        std::string varied = vary(guess.samples, guess.is_loose, dice);
        if (is_valid(spec, varied) && keeps_markers(guess.samples, varied) &&
            !contains(guess.samples, varied))
            input = std::move(varied);
    }
    if (!input) input = dice.pick(guess.samples);
    return GuessedCase{*input, distance(guess, *input)};
}

bool shrink(const Guess& guess, TextOracle& oracle) {
    if (guess.is_loose) return false;
    if (shrink_within(guess, oracle)) return true;
    // A generator's input may lie beyond those of its inputs that served as samples.
    Strings samples{oracle.best()};
    append(samples, guess.samples);
    return shrink_within(spec::guess(samples), oracle);
}

}  // namespace grader::spec
