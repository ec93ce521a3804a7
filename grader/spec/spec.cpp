#include "spec/spec.hpp"

#include <fmt/format.h>

#include "spec/conditions.hpp"
#include "spec/parser.hpp"
#include "spec/sizes.hpp"

namespace grader::spec {
namespace {

std::optional<Spec> parse_sources(std::vector<Source> sources, Diagnostics& diagnostics) {
    const auto description = std::make_shared<Description>();
    description->sources = std::move(sources);
    Diagnostics mistakes;
    try {
        for (const Source& source : description->sources) {
            if (description->text.size() + source.text.size() > max_spec_size)
                throw Mistake{source.origin, fmt::format("a spec may have {} bytes at most", max_spec_size)};
            Parser parser(*description, source, mistakes);
            if (description->blocks.empty()) {
                description->one_line = parser.parse_spec();
                description->text = source.text;
            } else {
                const std::string rule = "require " + parser.parse_narrowing();
                description->one_line += "; " + rule;
                description->text += (description->text.ends_with('\n') ? "" : "\n") + rule + "\n";
            }
        }
    } catch (const Mistake& mistake) {
        mistakes.push_back({mistake.place, mistake.message});
    }
    append(diagnostics, mistakes);
    if (!mistakes.empty()) return std::nullopt;
    add_aims(*description);
    find_sizes(*description);
    return Spec(description);
}

}  // namespace

const std::string& Spec::text() const {
    return description_->text;
}

const std::string& Spec::one_line() const {
    return description_->one_line;
}

const Strings& Spec::unread() const {
    return description_->unread;
}

std::optional<Spec> parse(std::string_view text, const Place& origin, Diagnostics& diagnostics) {
    return parse_sources({{std::string(text.substr(0, max_spec_size + 1)), origin}}, diagnostics);
}

std::optional<Spec> where(const Spec& spec, std::string_view condition, const Place& origin,
                          Diagnostics& diagnostics) {
    std::vector<Source> sources = spec.description().sources;
    sources.push_back({std::string(condition.substr(0, max_spec_size + 1)), origin});
    return parse_sources(std::move(sources), diagnostics);
}

}  // namespace grader::spec
