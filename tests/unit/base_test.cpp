#include <gtest/gtest.h>

#include <grader/random.hpp>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/packet.hpp"
#include "base/printable.hpp"

namespace grader {
namespace {

TEST(Lists, FindAndCollectByAPartOfTheItems) {
    const std::vector<Place> places{{"a", 3}, {"b", 4}, {"b", 5}};
    EXPECT_EQ(find_by(places, &Place::file, "b"), &places[1]);
    EXPECT_FALSE(contains_by(places, &Place::file, "c"));
    EXPECT_EQ(transformed(places, &Place::file), (Strings{"a", "b", "b"}));
    EXPECT_EQ(total_of(places, &Place::line), 12);
    EXPECT_EQ(indexes_where(4, [](std::size_t i) { return i != 1; }), (std::vector<std::size_t>{0, 2, 3}));
}

TEST(Text, NaturalOrderIsTotalAndReadsNumbers) {
    const Strings sorted{"01", "1", "2", "10", "99999999999999999999999", "a", "a-2", "a-10", "a1b", "b"};
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        for (std::size_t j = 0; j < sorted.size(); ++j)
            EXPECT_EQ(natural_less(sorted[i], sorted[j]), i < j) << i << " " << j;
    }
}

TEST(Printable, AnyBytesBecomeValidTextWithoutControls) {
    Random random(1);
    for (int round = 0; round < 5000; ++round) {
        std::string bytes(random.index(12), ' ');
        for (char& byte : bytes) byte = static_cast<char>(random.draw(255));
        const std::string shown = printable(bytes);
        ASSERT_TRUE(is_utf8(shown));
        ASSERT_TRUE(std::none_of(shown.begin(), shown.end(),
                                 [](char byte) { return (byte >= 0 && byte < ' ') || byte == 0x7f; }));
        ASSERT_EQ(printable(shown), shown);
    }
    EXPECT_EQ(printable("\xc2\x9b"), "\\u009b");
    EXPECT_EQ(display_width("도서관 2"), 8);
    EXPECT_EQ(display_width("\u1112\u1161\u11ab"), 2);
}

TEST(Encoding, EveryWayOfSavingGivesTheSameText) {
    using namespace std::string_literals;
    for (const std::string& saved : {"1\n가\n"s, "1\r\n가\r\n"s, "1\r가\r"s,
                                     "\xef\xbb\xbf"
                                     "1\n가"s,
                                     "\xff\xfe"
                                     "1\0\r\0\n\0\0\xac"s,
                                     "\xfe\xff\0"
                                     "1\0\n\xac\0\0\n"s}) {
        EXPECT_EQ(clean_text(saved), "1\n가\n") << printable(saved);
    }
    EXPECT_EQ(clean_text("a\rb\n"), "a\rb\n");
    EXPECT_EQ(clean_text(""), "");
    EXPECT_EQ(clean_text("\xff\xfe"
                         "1"),
              std::nullopt);
}

TEST(Encoding, ALineEndMaySpanTwoChunks) {
    const std::string start = "\n" + std::string(Reader::chunk_size - 2, 'x');
    Fd file = make_memory_file();
    write_all(file.get(), start + "\r\ny\r\n", "a test file");
    std::string clean;
    clean_text(Data::from_fd(std::move(file)), [&](std::string_view part) { clean += part; });
    EXPECT_TRUE(clean == start + "\ny\n");
}

TEST(Hash, IsSha256AndKeepsFieldsApart) {
    EXPECT_EQ(digest_of("abc").hex(), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    EXPECT_NE(Key("k").add("ab").add("c").digest(), Key("k").add("a").add("bc").digest());
}

TEST(Packet, RoundTripsAndRejectsEveryTruncation) {
    const std::vector<Strings> value{{"a", ""}, {}, {"bcd"}};
    const std::string bytes = pack(value);
    std::vector<Strings> copy;
    ASSERT_TRUE(unpack(bytes, copy));
    EXPECT_EQ(copy, value);
    for (std::size_t size = 0; size < bytes.size(); ++size)
        EXPECT_FALSE(unpack(bytes.substr(0, size), copy)) << size;
}

// The published first outputs of SplitMix64 from this seed. Users' tests depend on them.
TEST(Random, GivesTheSameNumbersEverywhere) {
    Random random(1234567);
    EXPECT_EQ(random.draw(UINT64_MAX), 6457827717110365317ULL);
    EXPECT_EQ(random.draw(UINT64_MAX), 3203168211198807973ULL);
    EXPECT_EQ(random.between(10, 19), 10 + 9817491932198370423ULL % 10);
}

TEST(Text, ABackslashIsReadAsEachKindOfCommandWantsIt) {
    const std::string text = R"(a\ b "c\$\"\x" 'd\' "")";
    EXPECT_EQ(split_quoted(text, Escapes::shell).words, (Strings{"a b", R"(c$"\x)", R"(d\)", ""}));
    EXPECT_EQ(split_quoted(text, Escapes::python).words, (Strings{"a b", R"(c\$"\x)", R"(d\)", ""}));
    EXPECT_EQ(split_quoted(R"(gen\a.py 'b c')", Escapes::none).words, (Strings{R"(gen\a.py)", "b c"}));
    EXPECT_TRUE(split_quoted("a 'b", Escapes::none).is_left_open);
    EXPECT_TRUE(split_quoted("a\\", Escapes::python).is_left_open);
    EXPECT_FALSE(split_quoted("a\\", Escapes::shell).is_left_open);
}

}  // namespace
}  // namespace grader
