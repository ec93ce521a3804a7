#include "sources/lexer.hpp"

#include <gtest/gtest.h>

#include "sources/imports.hpp"
#include "sources/preamble.hpp"

namespace grader::sources {
namespace {

std::string tokens_of(std::string_view source, Syntax syntax) {
    Strings texts;
    for (Lexer lexer(source, syntax); const Token token = lexer.next();) texts.emplace_back(token.text);
    return join(texts, "|");
}

TEST(Lexer, SkipsCommentsAndKeepsLiteralsWhole) {
    EXPECT_EQ(tokens_of("a/*\"*/<<=1'0 // b\\\nc\n'\"' R\"x()\")x\"", Syntax::c),
              "a|<<=|1'0|'\"'|R\"x()\")x\"");
    EXPECT_EQ(tokens_of("#if A \\\n B\nc\n", Syntax::c), "#|if|A|B|;|c");
    EXPECT_EQ(tokens_of("f(a, # (\n b//2)\n\"\"\"#\n\"\"\"", Syntax::python),
              "f|(|a|,|b|//|2|)|;|\"\"\"#\n\"\"\"");
    EXPECT_EQ(tokens_of("A.class // b\\\nc", Syntax::java), "A.class|c");
}

TEST(Lexer, ReadsASourceThatIsCutOffAnywhere) {
    const std::string source =
        "#define A <a>\n#include A\nusing B = R\"x(\\\n/* '\\' from . import (a, \"\"\" mod // \\";
    for (const Syntax syntax : {Syntax::other, Syntax::c, Syntax::python, Syntax::javascript, Syntax::rust}) {
        for (std::size_t size = 0; size <= source.size(); ++size) {
            EXPECT_NO_THROW(find_imports(source.substr(0, size), syntax)) << size;
            EXPECT_NO_THROW(literals_in(source.substr(0, size), syntax)) << size;
            EXPECT_NO_THROW(preambles_of(source.substr(0, size))) << size;
        }
    }
}

TEST(Lexer, AnIncludeInACommentIsNone) {
    const auto includes = find_imports("/*\n#include \"a.h\"\n*/\n#include <b/c.h> // \"d.h\"\n", Syntax::c);
    ASSERT_EQ(includes.size(), 1U);
    EXPECT_EQ(includes[0].path, "b/c.h");
}

TEST(Lexer, APreambleLeavesLineNumbersAndOptionsInPlace) {
    const auto found = preambles_of(
        "/* a\n*/\n#pragma GCC target(\"avx\")\nusing L = long;\n#ifdef X\n#include<x>\n#endif // b\nint "
        "n;\n#include <y>\n");
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].text,
              "#pragma GCC target(\"avx\")\nusing L = long;\n#ifdef X\n#include <x>\n#endif\n");
    EXPECT_EQ(found[0].rest, "/* a\n*/\n#pragma GCC target(\"avx\")\n\n\n\n\nint n;\n#include <y>\n");
}

}  // namespace
}  // namespace grader::sources
