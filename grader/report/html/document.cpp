#include "report/html/document.hpp"

#include <nettle/base64.h>

#include <kainjow/mustache.hpp>

#include "base/hash.hpp"
#include "base/printable.hpp"
#include "embedded/document_template.hpp"
#include "embedded/page_style.hpp"

namespace grader::report {
namespace {

std::string policy_source(std::string_view content) {
    if (content.empty()) return "'none'";
    const Digest digest = digest_of(content);
    std::string encoded(BASE64_ENCODE_RAW_LENGTH(digest.bytes.size()), '=');
    base64_encode_raw(encoded.data(), digest.bytes.size(), digest.bytes.data());
    return "'sha256-" + encoded + "'";
}

namespace mustache = kainjow::mustache;

mustache::data as_data(const nlohmann::ordered_json& json) {
    if (json.is_number()) return json.dump();
    if (json.is_string() && !json.get_ref<const std::string&>().empty()) return json.get<std::string>();
    if (!json.is_structured()) return json == true;
    mustache::data data(json.is_array() ? mustache::data::type::list : mustache::data::type::object);
    for (const auto& item : json.items()) {
        if (json.is_array()) {
            data.push_back(as_data(item.value()));
        } else {
            data.set(item.key(), as_data(item.value()));
        }
    }
    return data;
}

// Users' text goes only into elements, where quotes are harmless.
std::string fill_template(std::string_view text, const nlohmann::ordered_json& view) {
    mustache::mustache page{std::string(text)};
    page.set_custom_escape([](const std::string& value) {
        return substitute(printable_lines(value), {{"&", "&amp;"}, {"<", "&lt;"}});
    });
    return page.render(as_data(view));
}

}  // namespace

std::string style_of(Tone tone) {
    constexpr std::array styles{"", "", "dim", "good", "bad", "warning"};
    return styles.at(static_cast<std::size_t>(tone));
}

std::string html_document(std::string_view title, std::string_view body, const nlohmann::ordered_json& view,
                          std::string_view script) {
    return fill_template(embedded::document_template, {{"title", title},
                                                       {"style", embedded::page_style},
                                                       {"style_source", policy_source(embedded::page_style)},
                                                       {"script", script},
                                                       {"script_source", policy_source(script)},
                                                       {"body", fill_template(body, view)}});
}

}  // namespace grader::report
