#include <csignal>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "replay/replay.hpp"
#include "testing/files.hpp"
#include "testing/long_game.hpp"
#include "testing/unpacked.hpp"

namespace stockade {
namespace {

using testing::HasSubstr;

struct Playback {
    std::uint64_t steps = 0;
    Hash hash = 0;
    std::optional<Divergence> divergence;
    std::string error;
    std::string warnings;
};

Playback play_bytes(const std::string& bytes, std::optional<std::uint64_t> until = {},
                    const LogOverrides& overrides = {}) {
    Playback playback;
    testing::internal::CaptureStdout();
    try {
        Replay replay(open_log(InputFile("sample.stlog", bytes), overrides), core_target({}));
        if (until) replay.stop_after(*until);
        while (replay.has_next()) {
            replay.advance();
            playback = {replay.steps(), replay.game().state().world()->hash(), replay.divergence()};
        }
    } catch (const InputError& error) {
        playback.error = error.what();
    }
    playback.warnings = testing::internal::GetCapturedStdout();
    return playback;
}

/// A small log with every kind of section: 10 steps to a frame, and a snapshot after step 30.
class BinaryLog : public testing::Test {
protected:
    static constexpr std::size_t unrecorded = 20;
    static constexpr std::size_t length = 60;

    BinaryLog() {
        for (const Action& action : std::span(actions).first(unrecorded)) start.apply(action);
        World world = start;
        labels.bind(Label{0}, "first");
        Recorder recorder(path, world, labels, {.steps_in_flight_max = 10, .steps_per_snapshot = 30});
        for (const Action& action : std::span(actions).subspan(unrecorded)) {
            if (hashes.size() == 15) labels.bind(Label{900}, "named later");
            recorder.record(world, action, world.apply(action), hashes.size() % 7 == 0 ? &annotation : nullptr);
            hashes.push_back(world.hash());
        }
        recorder.finish();
        bytes = read_file(path);
        sections = stlog::unpack(bytes);
    }

    /// Where each frame starts, and where the last ends.
    std::vector<stlog::FramePlace> places() const {
        stlog::FrameReader frames(InputFile("log", bytes));
        std::vector<stlog::FramePlace> found = {{}, frames.place()};
        while (frames.next()) found.push_back(frames.place());
        return found;
    }

    stlog::FramePlace place_of(std::size_t offset) const {
        const auto all = places();
        return *std::prev(std::ranges::upper_bound(all, offset, {}, &stlog::FramePlace::offset));
    }

    template <class Payload, class Edit>
    void edit(std::string_view tag, std::uint64_t steps, Edit change) {
        for (stlog::Section& section : sections) {
            if (section.tag != tag || section.steps != steps) continue;
            Payload payload;
            from_bytes(section.payload, payload);
            change(payload);
            section.payload = to_bytes(payload);
        }
    }

    const ContentPaths paths{.judged = {test::source_path("corpora/scenarios/defects.cpp")}, .stock = false};
    const WorldSetup setup = header_for(load_content(paths), paths, RuleSet::standard).setup;
    const std::vector<Action> actions = long_game(setup, 1, unrecorded + length, 0);
    const Annotation annotation{{"day.ADM", 7}, -5, {{1, -2, 3}}, "Игрок", true, "a note"};
    TemporaryFolder folder;
    const std::filesystem::path path = folder / "sample.stlog";
    World start{setup};
    Labels labels;
    std::vector<Hash> hashes;
    std::string bytes;
    std::vector<stlog::Section> sections;
};

TEST_F(BinaryLog, ReadsBackAllThatWasRecorded) {
    const Log log = read_all(*open_log(path));
    EXPECT_TRUE(log.header.setup.content->spec() == setup.content->spec());
    EXPECT_EQ(starting_world(log.header).hash(), start.hash());
    EXPECT_NE(start.hash(), World(setup).hash());
    EXPECT_TRUE(std::ranges::equal(log.actions(), std::span(actions).subspan(unrecorded)));
    EXPECT_EQ(log.labels[Label{0}] + ", " + log.labels[Label{900}], "first, named later");
    for (std::size_t step = 0; step < length; ++step) {
        const auto& read = log.steps[step].annotation;
        EXPECT_TRUE(step % 7 == 0 ? read && *read == annotation : !read) << step;
    }
    const Playback playback = play_bytes(bytes);
    EXPECT_EQ(playback.error + playback.warnings, "");
    EXPECT_EQ(playback.hash, hashes.back());
    EXPECT_FALSE(playback.divergence);
}

TEST_F(BinaryLog, EveryTruncationKeepsTheWholeFramesAndWarns) {
    const std::uint64_t opening_end = places().at(5).offset;
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        const Playback playback = play_bytes(bytes.substr(0, size));
        ASSERT_THAT(size < opening_end ? playback.error : playback.warnings,
                    HasSubstr(size < opening_end ? "ends before the log has begun" : "cut short"))
            << size;
        ASSERT_EQ(playback.error.empty(), size >= opening_end) << size;
        ASSERT_EQ(playback.steps, place_of(size).steps_before) << size;
        ASSERT_TRUE(playback.steps == 0 || (playback.hash == hashes[playback.steps - 1] && !playback.divergence))
            << size;
    }
}

TEST_F(BinaryLog, AFlipInAnyByteNamesItsFrameAndSparesTheStepsBefore) {
    for (std::size_t offset = 0; offset < bytes.size(); ++offset) {
        std::string damaged = bytes;
        damaged[offset] = static_cast<char>(damaged[offset] ^ (1 << offset % 8));
        const auto [frame, frame_offset, good_steps] = place_of(offset);
        const Playback playback = play_bytes(damaged);
        ASSERT_THAT(playback.error,
                    HasSubstr(fmt::format("{}, at offset {}: it is damaged",
                                          frame == 0 ? "the preamble" : fmt::format("frame {}", frame), frame_offset)));
        ASSERT_EQ(playback.steps, good_steps) << offset;
        if (good_steps == 0) continue;
        ASSERT_THAT(playback.error, HasSubstr(fmt::format("--until {} ", good_steps)));
        const Playback recovered = play_bytes(damaged, good_steps);
        ASSERT_TRUE(recovered.error.empty() && recovered.hash == hashes[good_steps - 1]) << offset;
    }
}

TEST_F(BinaryLog, AFrameThatIsLostRepeatedOrAppendedIsDamage) {
    const std::size_t from = places().at(6).offset;
    const std::size_t to = places().at(7).offset;
    EXPECT_THAT(play_bytes(bytes.substr(0, from) + bytes.substr(to)).error, HasSubstr("out of place"));
    EXPECT_THAT(play_bytes(bytes.substr(0, to) + bytes.substr(from)).error, HasSubstr("out of place"));
    EXPECT_THAT(play_bytes(bytes + bytes).error, HasSubstr("bytes after the end"));
}

TEST_F(BinaryLog, RefusesANewerVersionByName) {
    std::string newer;
    stlog::FrameEncoder().add_preamble(newer, 2);
    EXPECT_THAT(play_bytes(newer + "whatever follows").error, HasSubstr("format version 2, which is newer"));
    edit<stlog::Steps>(stlog::tag::steps, 20, [](stlog::Steps& run) { ++run.action_version; });
    EXPECT_THAT(play_bytes(stlog::pack(sections)).error, HasSubstr("actions are of a newer version"));
}

TEST_F(BinaryLog, SkipsUnknownSectionsOnlyIfTheyAreOptional) {
    sections.insert(sections.begin() + 5, {"xtra", 10, "from a later release"});
    sections.insert(sections.begin(), {"xtra", 0, ""});
    EXPECT_EQ(play_bytes(stlog::pack(sections)).hash, hashes.back());
    sections[6].tag = "XTRA";
    EXPECT_THAT(play_bytes(stlog::pack(sections)).error, HasSubstr("XTRA, is out of place or needs a newer release"));
}

TEST_F(BinaryLog, RefusesFramesPastTheLimitBothWays) {
    const std::string huge(stlog::frame_bytes_max + 1, ' ');
    sections.insert(sections.begin(), {"xtra", 0, huge});
    EXPECT_THAT(play_bytes(stlog::pack(sections)).error, HasSubstr("limit of 64 MiB for a log frame"));
    Recorder recorder(path, start, labels);
    const Annotation long_note{.note = huge};
    EXPECT_THAT(test::error_of([&] { recorder.record(start, {}, Verdict::accepted, &long_note); }),
                HasSubstr("limit of 64 MiB for a log frame"));
}

TEST_F(BinaryLog, RefusesNonsenseUnderGoodChecksums) {
    using Edit = void (*)(stlog::Steps&);
    const std::vector<stlog::Section> sound = sections;
    for (const auto& [change, cause] : std::vector<std::pair<Edit, std::string>>{
             {[](stlog::Steps& run) { run.actions[0] = 99; }, "unknown verb"},
             {[](stlog::Steps& run) { run.actions.insert(0, std::string("\0\0\x63\0", 4)); }, "content lacks"},
             {[](stlog::Steps& run) { run.actions += 'x'; }, "left over"},
             {[](stlog::Steps& run) { run.verdicts[3] = 99; }, "verdict is unknown"},
             {[](stlog::Steps& run) { run.digests.pop_back(); }, "miscounted"},
             {[](stlog::Steps& run) { run.annotations[0] = 10; }, "annotation is out of place"}}) {
        sections = sound;
        edit<stlog::Steps>(stlog::tag::steps, 20, change);
        EXPECT_THAT(play_bytes(stlog::pack(sections)).error, HasSubstr(cause));
    }
}

TEST_F(BinaryLog, NamesTheExactStepThatDiffersAndAnOlderRevision) {
    const std::vector<stlog::Section> sound = sections;
    for (std::size_t step = 0; step < length; ++step) {
        sections = sound;
        edit<stlog::Steps>(stlog::tag::steps, step / 10 * 10 + 10,
                           [&](stlog::Steps& run) { run.digests[step % 10 * 2 + step % 2] ^= 1; });
        EXPECT_EQ(play_bytes(stlog::pack(sections)).divergence.value_or(Divergence{}).step, step + 1);
    }
    sections = sound;
    edit<stlog::Steps>(stlog::tag::steps, 20, [](stlog::Steps& run) { ++run.world_hash; });
    edit<stlog::Setup>(stlog::tag::setup, 0, [](stlog::Setup& head) { head.revision = 0; });
    const Playback older = play_bytes(stlog::pack(sections));
    EXPECT_EQ(older.hash, hashes.back());
    EXPECT_EQ(older.divergence.value_or(Divergence{}).step, 20);
    EXPECT_THAT(older.divergence.value_or(Divergence{}).message, HasSubstr("recorded under rules revision 0"));
}

TEST_F(BinaryLog, SkipsToTheLastSnapshotBeforeAStep) {
    EXPECT_FALSE(open_log(path)->skip_towards(30));
    EXPECT_EQ(open_log(path)->skip_towards(31).value_or(Checkpoint{}).steps, 30);
    EXPECT_FALSE(open_log(path, {.rules = RuleSet::dayz_1_29})->skip_towards(31)) << "it is of other rules";
    for (std::size_t until = 1; until <= length + 1; ++until) {
        const Playback playback = play_bytes(bytes, until);
        EXPECT_TRUE(playback.hash == hashes[std::min(until, length) - 1] && !playback.divergence) << until;
    }
}

TEST_F(BinaryLog, CanBeReadWhileItIsWritten) {
    Recorder recorder(path, start, labels);
    recorder.record(start, actions[unrecorded], start.apply(actions[unrecorded]));
    EXPECT_EQ(play_bytes(read_file(path)).steps, 0);
    recorder.flush();
    EXPECT_EQ(play_bytes(read_file(path)).hash, hashes.front());
}

TEST_F(BinaryLog, OneThatIsNotLiveReplacesAFileOnlyWhenFinished) {
    Recorder(path, start, labels, {.is_live = false}).record(start, {}, Verdict::accepted);
    EXPECT_TRUE(read_file(path) == bytes);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(BinaryLog, AKilledRecorderLosesOnlyWhatWasInFlight) {
    constexpr std::uint64_t announced = 20'000;
    const Action tick{.verb = Verb::wait, .amount = 1};
    std::array<int, 2> progress{};
    ASSERT_EQ(pipe(progress.data()), 0);
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) {
        alarm(60);
        World world(setup);
        Recorder recorder(path, world, labels);
        for (std::uint64_t steps = 1;; ++steps) {
            recorder.record(world, tick, world.apply(tick));
            if (steps == announced) close(progress[1]);
        }
    }
    close(progress[1]);
    char nothing = 0;
    EXPECT_EQ(read(progress[0], &nothing, 1), 0);
    close(progress[0]);
    kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);

    const Playback playback = play_bytes(read_file(path));
    EXPECT_GE(playback.steps, announced - RecorderOptions{}.steps_in_flight_max);
    EXPECT_TRUE(playback.error.empty() && !playback.divergence);
    EXPECT_THAT(playback.warnings, HasSubstr("cut short"));
}

TEST_F(BinaryLog, AFullDiskIsAnErrorThatLeavesASoundLog) {
    EXPECT_THAT(test::error_of([&] { Recorder("/dev/full", start, labels); }), HasSubstr("No space left"));

    Recorder recorder(path, start, labels, {.steps_in_flight_max = 10});
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{file_size(path) + 250, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const std::string error = test::error_of([&] {
        for (const Action& action : std::span(actions).subspan(unrecorded))
            recorder.record(start, action, start.apply(action));
    });
    setrlimit(RLIMIT_FSIZE, &usual);
    static_cast<void>(std::signal(SIGXFSZ, handler));

    EXPECT_THAT(error, HasSubstr("free some space"));
    EXPECT_EQ(test::error_of([&] { recorder.finish(); }), error) << "it must not write on after half a frame";
    const Playback playback = play_bytes(read_file(path));
    ASSERT_TRUE(playback.error.empty() && playback.steps >= 10);
    EXPECT_EQ(playback.hash, hashes[playback.steps - 1]);
}

TEST_F(BinaryLog, AsAScenarioItKeepsItsHashWhateverItsLabelsAreCalled) {
    Log log = read_all(*open_log(path));
    log.labels = {};
    for (const std::string name : {"\x01", "\\x01", "a b#\"", "", "x=1"}) log.labels.intern(name);
    for (const auto label : {Label{4}, Label{3}, Label{2}, Label{1}, Label{0}})
        log.steps.push_back({{.verb = Verb::place, .label = label}});
    write_log(log, folder / "out/a.scenario");
    write_log(log, folder / "b.stlog");
    std::filesystem::rename(folder / "out", folder / "moved");

    Replay replay(open_log(folder / "moved/a.scenario"), core_target({}));
    while (replay.has_next()) replay.advance();
    EXPECT_EQ(replay.game().state().world()->hash(), play_bytes(read_file(folder / "b.stlog")).hash);
}

TEST_F(BinaryLog, ContentThatNoConfigCanSayIsNotWrittenAsAScenario) {
    ContentSpec spec = setup.content->spec();
    spec.structures[0].zones.push_back(spec.structures[0].zones[0]);
    const Log log{{.setup = {std::make_shared<const Content>(spec)}}};
    EXPECT_THAT(test::error_of([&] { write_log(log, folder / "a.scenario"); }), HasSubstr("cannot be written"));
    EXPECT_FALSE(exists(folder / "a.scenario"));
}

// Stored actions and snapshots hold these numbers, so they are part of format version 1.
TEST(BinaryLogNumbers, NamesAreNumberedAsTheyAreFirstMet) {
    const auto type = [](const std::string& name, const std::string& own) {
        return StructureSpec{
            .name = name,
            .kit = name + "Kit",
            .parts = {{.name = own, .required = {"absent"}, .materials = {{"Glue", "undeclared_" + own}}},
                      {.name = "base"}},
            .slots = {{own, "Item_" + own}, {"Shared", "Nail"}},
            .zones = {{own, hit_point}, {"Base", hit_point}}};
    };
    const Content content({.structures = {type("Z", "z"), type("A", "a")}, .declared_slots = {"spare", "SHARED"}});
    const auto all = [](const Names& names) { return fmt::format("{}", fmt::join(names.all(), " ")); };
    EXPECT_EQ(all(content.names().types), "Z A");
    EXPECT_EQ(all(content.names().parts), "z base a");
    EXPECT_EQ(all(content.names().slots), "z Shared undeclared_z a undeclared_a spare");
    EXPECT_EQ(all(content.names().zones), "z Base a");
    EXPECT_EQ(all(content.names().items), "ZKit Item_z Nail Glue AKit Item_a");
}

void expect_pinned_hashes(const std::string& folder) {
    std::istringstream pins(read_file(test::source_path(folder + "hashes.txt")));
    std::size_t count = 0;
    for (std::string name, steps, hash; pins >> name >> steps >> hash; ++count) {
        const std::string bytes = read_file(test::source_path(folder + name));
        for (const Playback& playback : {play_bytes(bytes), play_bytes(bytes, std::stoull(steps))}) {
            EXPECT_EQ(playback.error + playback.divergence.value_or(Divergence{}).message, "") << name;
            EXPECT_EQ(fmt::format("{} {:016x}", playback.steps, playback.hash), steps + ' ' + hash) << name;
        }
    }
    EXPECT_GE(count, 4);
}

TEST(GoldenLogs, ReplayToTheirPinnedHashes) {
    expect_pinned_hashes("corpora/golden/");
    expect_pinned_hashes("corpora/golden/revision-2/");
}

}  // namespace
}  // namespace stockade
