#include "engines/process/error_output.hpp"

#include <memory>
#include <regex>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "engines/process/link.hpp"
#include "properties/black_box/engine.hpp"

namespace stockade {
namespace {

using testing::ElementsAre;

std::shared_ptr<const std::regex> default_errors() {
    return std::make_shared<const std::regex>(std::string(engine_errors_default));
}

/// The signatures of the errors in some output, which arrives a byte at a time.
std::vector<std::string> errors_in(std::string_view output) {
    ErrorScanner scanner(default_errors());
    for (const char& byte : output) scanner.feed({&byte, 1});
    std::vector<std::string> signatures;
    for (const auto& [signature, error] : scanner.take()) signatures.push_back(signature);
    return signatures;
}

/// The cause that a shell script gets for failing at its first request after the greeting.
std::string cause_of(const std::string& script, const std::string& start_up = ":") {
    Link link({start_up + "; read line; echo '=> ok Wall'; read line; echo '=> skip'; read line; " + script,
               Seconds(60), default_errors()});
    try {
        link.start_game();
        link.send("reset\n", 1);
        link.receive("reset", Seconds(60));
    } catch (const EngineFailure& failure) {
        return failure.finding.subject.cause;
    }
    return "(no failure)";
}

TEST(ErrorSignature, LeavesOutNumbersLabelsAndFolders) {
    EXPECT_EQ(signature_of("/srv/game/walls.lua:10: tile ab has 3 supports"), "walls lua tile has supports");
    EXPECT_EQ(signature_of(R"(C:\work\walls.lua:92: tile q has 0x1F supports)"), "walls lua tile has supports");
}

TEST(ErrorSignature, OfACrashIsItsLastErrorAndInnermostCall) {
    EXPECT_EQ(signature_of_crash("Traceback (most recent call last):\n  File \"/a/game.py\", line 9, in <module>\n"
                                 "    main()\n  File \"/a/game.py\", line 3, in place\n    raise Jammed\nJammed\n"),
              "Jammed at File game line place");
    EXPECT_EQ(signature_of_crash("lua: /a/game.lua:3: attempt to index a nil value (local 'cell')\nstack traceback:\n"
                                 "\t/a/game.lua:3: in function 'place'\n\t[C]: in ?\n"),
              "lua game lua attempt index nil value local cell at game lua function place");
    EXPECT_EQ(signature_of_crash(
                  "file:///a/game.mjs:3\n  throw new RangeError('full');\n  ^\n\nRangeError: full\n"
                  "    at place (file:///a/game.mjs:3:9)\n    at file:///a/game.mjs:9:1\n\nNode.js v18.19.0\n"),
              "RangeError full at place game mjs");
    EXPECT_EQ(signature_of_crash("Loaded 3 assets\n"), "");
}

TEST(ErrorScanner, FindsEachKindOfErrorOnce) {
    EXPECT_THAT(
        errors_in("Godot 4\r\n\x1B[1;31mSCRIPT ERROR:\x1B[0m Invalid index 1\r\n   at: place (res://game.gd:4)\r\n"
                  "SCRIPT ERROR: Invalid index 2\n   at: place (res://game.gd:4)\n0 errors\n"
                  "NullReferenceException: not set\n  at Game.Remove ()"),
        ElementsAre("NullReferenceException not set at Game Remove", "SCRIPT ERROR Invalid index at place game"));
}

TEST(EngineLink, ACrashIsKnownByItsErrorHoweverDeepItsStack) {
    EXPECT_EQ(cause_of("echo 'Exception: full'; for i in $(seq 500); do echo '  at Game.place'; done; exit 1"),
              "Exception full at Game place");
}

TEST(EngineLink, WhatWasPrintedBeforeAGameIsNotTheCauseOfItsCrash) {
    EXPECT_EQ(cause_of("exit 7", "echo 'ERROR: no audio device' >&2"), cause_of("exit 7"));
}

TEST(EngineLink, AnErrorWithNoWordsGoesByItsRequest) { EXPECT_EQ(cause_of("echo '=> error 42'"), "reset"); }

}  // namespace
}  // namespace stockade
