#include "base/text_encoding.hpp"

#include <regex>
#include <sstream>

#include <gmock/gmock.h>
#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include "base/line_reader.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

using namespace std::string_literals;

const std::string zabor_1251 = "\xC7\xE0\xE1\xEE\xF0";

std::string decoded_as(const std::string& encoding, const std::string& bytes) {
    set_text_encoding(encoding);
    std::string text = decode_text(bytes);
    set_text_encoding("");
    return text;
}

TEST(TextEncoding, IsOneForTheWholeFile) {
    LineReader lines({"a.scenario", "place " + zabor_1251 + " Fence\r\nplace \xDF Fence\r\n"});
    EXPECT_EQ(lines.next(), "place Забор Fence");
    EXPECT_EQ(lines.next(), "place Я Fence");
    EXPECT_EQ(lines.next(), std::nullopt);
}

TEST(TextEncoding, NeedsNoNameForUtf16AndCodePages) {
    EXPECT_EQ(decode_text("\xFF\xFE\x2F\x04\n\0\x3D\xD8\x00\xDE"s), "Я\n😀");
    EXPECT_EQ(decode_text("\xFE\xFF\x04\x2F\0\n"s), "Я\n");
    EXPECT_EQ(decode_text("\xEF\xBB\xBFЯ"), "Я");
    EXPECT_EQ(decode_text("Gr\xF6\xDF\x65 \x93\x80\x94"), "Größe “€”");
}

TEST(TextEncoding, LeavesUtf8AloneHoweverShort) {
    for (const std::string text : {"Я", "Ściana", "😀", "~{ab~}", "x", ""}) {
        EXPECT_EQ(decode_text(text), text);
        EXPECT_EQ(decoded_as("windows-1251", text), text);
    }
}

TEST(TextEncoding, LeavesUtf8AloneInALineThatIsLongerThanAPiece) {
    std::string line = "x";
    while (line.size() < (200U << 10)) line += "Я";
    EXPECT_TRUE(decoded_as("windows-1251", line) == line);
}

TEST(TextEncoding, ANameSettlesWhatCannotBeTold) {
    EXPECT_EQ(decoded_as("windows-1251", "\xDF"), "Я");
    EXPECT_EQ(decoded_as("cp1252", "\xDF"), "ß");
    EXPECT_EQ(decoded_as("UTF-16LE", "a\0\x2F\x04"s), "aЯ");
    EXPECT_EQ(decoded_as("windows-1251", "\xFF\xFE\x2F\x04"), "Я");
    EXPECT_THAT(test::error_of([] { set_text_encoding("klingon"); }), testing::HasSubstr("no encoding \"klingon\""));
}

/// The warnings for a file that is read twice, which must not depend on whether it is read whole or by lines.
std::string warnings_for(const std::string& bytes, const std::string& encoding = "") {
    const auto warnings_of = [&](const auto& read) {
        std::ostringstream warnings;
        const std::shared_ptr<spdlog::logger> before = spdlog::default_logger();
        spdlog::set_default_logger(
            std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::ostream_sink_st>(warnings)));
        spdlog::set_pattern("%v");
        set_text_encoding(encoding);
        read();
        read();
        set_text_encoding("");
        spdlog::set_default_logger(before);
        return warnings.str();
    };
    std::string whole = warnings_of([&] { decode_text(bytes, "f"); });
    EXPECT_EQ(whole, warnings_of([&] {
                  for (LineReader lines({"f", bytes}); lines.next();) continue;
              }));
    return whole;
}

TEST(TextEncoding, AGuessIsToldOnceInOneLine) {
    // On Windows, GoogleTest's own patterns have no classes and no alternatives.
    const std::string told = warnings_for(zabor_1251 + "\n\xDF");
    EXPECT_TRUE(std::regex_match(told, std::regex("f: warning: .*(windows-1251|mac-cyrillic).*--encoding.*\r?\n")))
        << told;
    EXPECT_EQ(warnings_for(zabor_1251, "windows-1251"), "");
    EXPECT_EQ(warnings_for("\xFF\xFE\x2F\x04"), "");
    EXPECT_EQ(warnings_for("Забор \uFFFD"), "");
}

TEST(TextEncoding, TheFirstLineThatDoesNotDecodeIsNamed) {
    const auto names = [](const std::string& place) {
        return testing::AllOf(testing::StartsWith(place + ": warning: "), testing::HasSubstr("--encoding"));
    };
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        std::string log;
        for (int line = 0; line < 50'000; ++line) log += "Забор" + end;
        EXPECT_THAT(warnings_for(log + zabor_1251 + end + zabor_1251), names("f:50001"));
    }
    EXPECT_THAT(warnings_for("\xEF\xBB\xBF\n\xFF"), names("f:2"));
    EXPECT_THAT(warnings_for("a\n\xD5\xC5\n\x81\n", "gbk"), names("f:3"));
    EXPECT_THAT(warnings_for("\xFF\xFE\n\0a"s), names("f:2"));
    EXPECT_EQ(decoded_as("gbk", "\x81\n\xD5\xC5"), "\uFFFD\n张");
}

// A long log, whose first foreign letter, and then each of its bytes, meets the end of a piece.
TEST(TextEncoding, DoesNotDependOnWherePiecesEnd) {
    for (std::size_t padding = (128U << 10) - 8; padding <= (128U << 10) + 2; ++padding) {
        const std::string blank(padding, '\n');
        EXPECT_TRUE(decode_text(blank + "Забор\n" + blank) == blank + "Забор\n" + blank) << padding;
        std::string wide = "\xFF\xFE";
        for (std::size_t unit = 0; unit < padding / 2; ++unit) wide += "\n\0"s;
        EXPECT_TRUE(decode_text(wide + "\x3D\xD8\x00\xDE"s) == blank.substr(0, padding / 2) + "😀") << padding;
        EXPECT_TRUE(decode_text(blank + zabor_1251 + "\n\xDF") == blank + "Забор\nЯ") << padding;
    }
}

}  // namespace
}  // namespace stockade
