#include "report/html/document.hpp"

#include <fmt/format.h>
#include <nettle/base64.h>

#include "base/hash.hpp"
#include "base/text.hpp"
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

}  // namespace

std::string escape_html(std::string_view text) {
    return replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;");
}

std::string html_document(std::string_view title, std::string_view body, std::string_view script) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src {}; script-src {}">
<title>grader: {}</title>
<style>{}</style>
</head>
<body>
{}
{}</body>
</html>
)",
                       policy_source(embedded::page_style), policy_source(script), escape_html(title),
                       embedded::page_style, body,
                       script.empty() ? "" : fmt::format("<script>{}</script>\n", script));
}

}  // namespace grader::report
