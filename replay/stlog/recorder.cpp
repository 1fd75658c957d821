#include "replay/stlog/recorder.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "base/assert.hpp"
#include "base/portable_path.hpp"
#include "formats/config/writer.hpp"
#include "replay/stlog/stored_annotation.hpp"

namespace stockade {
namespace {

/// Far below the limit, so that names and annotations fill a frame before they overflow it.
constexpr std::size_t frame_bytes_usual = mebibyte;
/// Keeps snapshots to a quarter of a byte for each step, however large the world grows.
constexpr std::uint64_t steps_per_snapshot_byte = 4;

/// Without its version, which the frame states once. A call for each byte would cost as much as the action.
[[gnu::flatten]] void append_action(std::string& bytes, const Action& action) {
    OutputArchive archive(bytes);
    boost::serialization::serialize_adl(archive, const_cast<Action&>(action),
                                        boost::serialization::version<Action>::value);
}

stlog::TargetNeeded target_needed(const RecorderOptions& options, const std::filesystem::path& folder) {
    const auto portable = [&](const std::vector<std::filesystem::path>& paths) {
        std::vector<std::string> texts;
        for (const std::filesystem::path& path : paths) {
            if (options.needs == Needs::game || options.needs == Needs::adapter)
                texts.push_back(portable_path(path, folder));
        }
        return texts;
    };
    return {options.needs, portable(options.mods.judged), portable(options.mods.dependencies),
            portable(options.mods.include_roots)};
}

}  // namespace

Recorder::Recorder(const std::filesystem::path& path, const World& world, const Labels& labels, RecorderOptions options)
    : path_(path),
      file_(path),
      labels_(labels),
      options_(std::move(options)),
      next_checkpoint_(options_.steps_per_snapshot) {
    write_opening(world);
    if (options_.is_live) file_.publish();
}

Recorder::~Recorder() {
    if (is_finished_ || failure_) return;
    try {
        flush();
    } catch (const std::exception& error) {
        spdlog::error("{}", error.what());
    }
}

void Recorder::write_opening(const World& world) {
    const WorldSetup& setup = world.setup();
    ContentSpec content = world.content().spec();
    for_each_location(content, [](SourceLocation& where) { where.file = with_portable_paths(std::move(where.file)); });
    encoder_.add_preamble(bytes_);
    write_frame(
        stlog::tag::setup,
        to_bytes(stlog::Setup{.rules = setup.rules, .settings = setup.settings, .content = std::move(content)}));
    if (options_.needs != Needs::nothing)
        write_frame(stlog::tag::target, to_bytes(target_needed(options_, path_.parent_path())));
    write_frame(stlog::tag::terrain, setup.terrain ? to_bytes(*setup.terrain) : to_bytes(Heightmap{}));
    write_frame(stlog::tag::start, world.hash() == World(setup).hash() ? "" : world.snapshot());
    write_new_names();
}

void Recorder::record(const World& world, const Action& action, Verdict verdict, const Annotation* annotation) {
    STOCKADE_ASSERT(!is_finished_);
    if (annotation != nullptr) {
        OutputArchive annotations(in_flight_.annotations);
        annotations << in_flight_.verdicts.size() << stlog::StoredAnnotation{*annotation};
    }
    append_action(in_flight_.actions, action);
    in_flight_.verdicts.push_back(static_cast<char>(verdict));
    in_flight_.world_hash = world.hash();
    chain_.add(in_flight_.world_hash);
    for (const char byte : chain_.digest()) in_flight_.digests.push_back(byte);

    if (steps_written_ + in_flight_.verdicts.size() >= next_checkpoint_) {
        write_checkpoint(world);
    } else if (in_flight_.verdicts.size() >= options_.steps_in_flight_max ||
               in_flight_.actions.size() + in_flight_.annotations.size() >= frame_bytes_usual) {
        flush();
    }
}

void Recorder::flush() {
    if (failure_) std::rethrow_exception(failure_);
    if (names_written_ < labels_.named().size()) write_new_names();
    if (in_flight_.verdicts.empty()) return;
    in_flight_.chain = chain_.value;
    steps_written_ += in_flight_.verdicts.size();
    write_frame(stlog::tag::steps, to_bytes(in_flight_));
    for (std::string* column :
         {&in_flight_.actions, &in_flight_.annotations, &in_flight_.verdicts, &in_flight_.digests}) {
        column->clear();
    }
}

void Recorder::tell(const AccountSection& section) {
    STOCKADE_ASSERT(!is_finished_);
    OutputArchive archive(account_in_flight_);
    archive << section;
    if (account_in_flight_.size() < frame_bytes_usual) return;
    flush();
    write_frame(stlog::tag::account, account_in_flight_);
    account_in_flight_.clear();
}

void Recorder::finish() {
    if (is_finished_) return;
    flush();
    if (!account_in_flight_.empty()) write_frame(stlog::tag::account, account_in_flight_);
    write_frame(stlog::tag::end, "");
    is_finished_ = true;
    file_.publish();
}

void Recorder::write_new_names() {
    STOCKADE_ASSERT(names_written_ <= labels_.named().size());
    std::string payload;
    OutputArchive archive(payload);
    for (std::size_t position = names_written_; position < labels_.named().size(); ++position) {
        const auto& [label, name] = labels_.named()[position];
        if (payload.size() >= frame_bytes_usual) {
            write_frame(stlog::tag::names, payload);
            payload.clear();
        }
        archive << label << name;
    }
    write_frame(stlog::tag::names, payload);
    names_written_ = labels_.named().size();
}

void Recorder::write_checkpoint(const World& world) {
    flush();
    const std::string payload = to_bytes(stlog::Checkpoint{chain_.value, world.snapshot()});
    next_checkpoint_ = steps_written_ + std::max(options_.steps_per_snapshot, steps_per_snapshot_byte * payload.size());
    // It is only a short cut, so a world that has outgrown a frame goes without.
    if (payload.size() <= stlog::frame_bytes_max) write_frame(stlog::tag::checkpoint, payload);
}

void Recorder::write_frame(std::string_view tag, std::string_view payload) {
    STOCKADE_ASSERT(!is_finished_);
    try {
        if (payload.size() > stlog::frame_bytes_max) {
            throw InputError({path_.string()},
                             fmt::format("its {} section would be larger than the limit of {} MiB for a log frame", tag,
                                         stlog::frame_bytes_max / mebibyte),
                             "start from a smaller world, or write shorter names and notes");
        }
        encoder_.add_frame(bytes_, tag, steps_written_, payload);
        file_.write(bytes_);
        bytes_.clear();
    } catch (...) {
        // Anything written after half a frame would turn a short log into a damaged one.
        failure_ = std::current_exception();
        throw;
    }
}

}  // namespace stockade
