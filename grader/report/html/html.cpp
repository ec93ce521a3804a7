#include "report/html/html.hpp"

#include <fmt/format.h>
#include <nettle/base64.h>

#include "base/hash.hpp"
#include "embedded/page_script.hpp"
#include "embedded/page_style.hpp"
#include "report/html/data.hpp"
#include "report/score_table.hpp"

namespace grader::report {
namespace {

std::string escape(std::string_view text) {
    return replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;");
}

// Lets the browser run the page's own script and style, and nothing else.
std::string policy_source(std::string_view content) {
    const Digest digest = digest_of(content);
    std::string encoded(BASE64_ENCODE_RAW_LENGTH(digest.bytes.size()), '=');
    base64_encode_raw(encoded.data(), digest.bytes.size(), digest.bytes.data());
    return "'sha256-" + encoded + "'";
}

// Stays on the page where scripts are forbidden, as in some CI servers' viewers.
std::string plain_tables(const Report& report) {
    std::string text = summary_line(report) + "\n\n";
    if (report.is_class()) text += render_table(scoreboard(report), {}) + "\n";
    text += render_errors(report.errors, {});
    for (const ProblemReport& problem : report.problems)
        text += render_block(problem.name, 0, 2) + render_table(score_table(problem), {}) + "\n";
    return text;
}

}  // namespace

std::string render_html(const Report& report) {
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
<main><pre>{}Allow scripts to see the tests and the plots.</pre></main>
<script type="application/json" id="data">{}</script>
<script>{}</script>
</body>
</html>
)",
                       policy_source(embedded::page_style), policy_source(embedded::page_script),
                       escape(summary_line(report)), embedded::page_style, escape(plain_tables(report)),
                       page_data(report), embedded::page_script);
}

}  // namespace grader::report
